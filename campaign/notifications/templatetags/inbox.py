from django import template

from accounts.models import User
from campaign.notifications.models import Notification

register = template.Library()


@register.simple_tag
def unread_notifications(user: User) -> int:
    return Notification.objects.inbox_of(user).filter(read_at=None).count()
