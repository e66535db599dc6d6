from typing import Any

from django import template

from accounts.links import absolute
from campaign.core.models import Membership
from campaign.core.pages import page_of
from campaign.people import delivery, news
from campaign.people.actions.inviting import DAILY_INVITATIONS
from campaign.people.actions.unanswered import fate_text
from campaign.people.forms import InviteForm
from campaign.people.models import INVITATION_LIFE

PER_PAGE = 50

register = template.Library()
register.simple_tag(news.place_text, name="place")
register.simple_tag(news.application_title)
register.simple_tag(fate_text, name="application_fate")
register.simple_tag(absolute, name="shareable")


@register.inclusion_tag("people/_invitations.html", takes_context=True)
def invitations(
    context: template.Context, master: Membership, form: InviteForm | None = None, back: str = ""
) -> dict[str, Any]:
    """The masters' invitation tools. Their forms return to `back`, by default to this page."""
    request, campaign = context["request"], master.campaign
    page = page_of(request, campaign.invitations.open(), PER_PAGE)
    troubles = delivery.troubles(page)
    return {
        "request": request,
        "csrf_token": context.get("csrf_token"),
        "campaign": campaign,
        "is_master": master.is_master,
        "form": form or InviteForm(campaign),
        "back": back or request.get_full_path(),
        "page": page,
        "invitations": [(invitation, troubles.get(invitation)) for invitation in page],
        "limit": DAILY_INVITATIONS,
        "days": INVITATION_LIFE.days,
    }
