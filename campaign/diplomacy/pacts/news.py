"""What sides are told of pacts outside their letters and turn reports."""

from collections.abc import Callable, Collection

from django.utils.translation import gettext as _

from campaign.core.fields import new_key
from campaign.core.models import Campaign, Side
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic


def tell_ruling(campaign: Campaign, side: Side, other: Side, what: Callable[[], str]) -> None:
    def subject() -> str:
        text = _("The masters ruled on the pact between %(first)s and %(second)s")
        return text % {"first": side, "second": other}

    _tell(campaign, (side, other), subject, what)


def tell_denounced(campaign: Campaign, side: Side, partner: Side) -> None:
    """Without turns there is no report to tell of it."""
    _tell(
        campaign,
        (side, partner),
        lambda: (
            _("%(side)s denounced the pact with %(partner)s") % {"side": side, "partner": partner}
        ),
        lambda: _("The pact is over."),
    )


def _tell(
    campaign: Campaign, sides: Collection[Side], subject: Callable[[], str], line: Callable[[], str]
) -> None:
    def compose(_seat: object) -> Message:
        url = campaign.url("diplomacy:pacts")
        return Message(subject=subject(), lines=(line(),), url=url, action=_("See your pacts"))

    seats = campaign.seats.active().filter(side__in=sides)
    notify(campaign, seats, Topic.LETTER, f"pact:{new_key()}", compose)
