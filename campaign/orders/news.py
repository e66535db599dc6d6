"""What teammates are told of each other."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.core.fields import new_key
from campaign.core.models import Campaign, Membership, Turn
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic


def _about_orders(campaign: Campaign, subject: str, line: str) -> Message:
    url = campaign.get_absolute_url() + "#orders"
    return Message(subject=subject, lines=(line,), url=url, action=_("Open the campaign"))


def ask_to_look_over(campaign: Campaign, teammates: Sequence[Membership]) -> None:
    def compose(seat: Membership) -> Message:
        return _about_orders(
            campaign,
            _("A teammate has left your side: look over this turn's orders"),
            _("His orders stand until you change them, and his Ready does not."),
        )

    notify(campaign, teammates, Topic.CAMPAIGN, f"teammate:{new_key()}", compose)


def tell_committed(turn: Turn, by: Membership, teammates: Sequence[Membership]) -> None:
    def compose(seat: Membership) -> Message:
        return _about_orders(
            turn.campaign,
            _("%(person)s has pressed Ready for your whole side") % {"person": by},
            _("The turn no longer waits for you. You can take that back until movement begins."),
        )

    notify(turn.campaign, teammates, Topic.REMINDER, f"committed:{turn.key}", compose)


def tell_appointed(campaign: Campaign, commander: Membership, troops: Sequence[str]) -> None:
    def compose(seat: Membership) -> Message:
        return _about_orders(campaign, _("You have been given a command"), ", ".join(troops))

    notify(campaign, [commander], Topic.CAMPAIGN, f"command:{new_key()}", compose)
