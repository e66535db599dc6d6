"""What players are told of awards, and of who reads their stories."""

from django.utils.translation import gettext as _

from campaign.core.fields import new_key
from campaign.core.models import Campaign, Membership, Side
from campaign.core.publicity import readers_text
from campaign.gazette.people import Person
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic


def tell_award(campaign: Campaign, to: Side | Person, award: str, reason: str) -> None:
    def compose(seat: Membership) -> Message:
        return Message(
            subject=_("An award from the masters: %(award)s") % {"award": award},
            lines=(reason,),
            url=campaign.url("gazette:standings"),
            action=_("See the standings"),
        )

    seats = campaign.seats.active()
    his = seats.filter(side=to) if isinstance(to, Side) else seats.filter(to.rows)
    notify(campaign, his, Topic.CAMPAIGN, f"award:{new_key()}", compose)


def tell_publicity(campaign: Campaign, master: Membership) -> None:
    def compose(seat: Membership) -> Message:
        learns = _("The public now learns: %(what)s.") % {"what": campaign.get_publicity_display()}
        unnamed = _("If you would rather not be named in public, say so in your profile.")
        return Message(
            subject=_("The masters have changed what the public learns"),
            lines=(learns, readers_text(campaign), unnamed),
            url=campaign.url("gazette:front"),
            action=_("Open the gazette"),
        )

    others = campaign.seats.active().exclude(pk=master.pk)
    notify(campaign, others, Topic.CAMPAIGN, f"publicity:{new_key()}", compose)
