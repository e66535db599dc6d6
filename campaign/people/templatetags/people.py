from django import template

from campaign.core.models import Membership

register = template.Library()


@register.inclusion_tag("people/_invitations.html", takes_context=True)
def invitations(context: template.Context, master: Membership) -> dict[str, object]:
    """The masters' invitation tools. Their forms return to the page that holds them."""
    return {"campaign": master.campaign, "request": context["request"]}
