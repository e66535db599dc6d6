from django import template
from django.conf import settings

from accounts import signup

register = template.Library()
register.filter(signup.may_sign_up)
register.filter(signup.may_start_campaigns)


@register.simple_tag
def mail_enabled() -> bool:
    return bool(settings.MAIL_ENABLED)
