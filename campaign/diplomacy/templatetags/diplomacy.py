from datetime import datetime, timedelta

from django import template
from django.template.loader import render_to_string

from campaign.core.models import Campaign, Membership
from campaign.diplomacy.council import panel_context
from campaign.diplomacy.forms import RemarkForm
from campaign.diplomacy.models import Letter
from campaign.diplomacy.pacts.wording import deed_text

register = template.Library()
register.filter(deed_text)


@register.simple_tag(takes_context=True)
def council(context: template.Context, seat: Membership, told_by: str = "") -> str:
    """The panel of the seat's side, if it has one. It holds a form, so keep it out of others.

    With `told_by`, the name of a browser event, it renews on that event and does not poll.
    """
    if seat.side_id is None:
        return ""
    panel = panel_context(seat, RemarkForm()) | {"told_by": told_by}
    return render_to_string("diplomacy/_council_card.html", panel, context["request"])


@register.simple_tag
def passes_at(campaign: Campaign, letter: Letter) -> datetime | None:
    """When a waiting letter will pass on by itself, if it will."""
    hours = campaign.letters_wait_hours
    if hours and campaign.is_under_way and letter.status == Letter.Status.WAITING:
        return letter.written_at + timedelta(hours=hours)
    return None
