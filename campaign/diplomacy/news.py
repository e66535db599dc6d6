"""What players and masters are told about letters."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.core.models import Campaign, Membership
from campaign.diplomacy.access import Reader, relayers_of
from campaign.diplomacy.models import Letter, Thread
from campaign.notifications.actions import Message, dismiss, notify
from campaign.notifications.topics import Topic

Kind = Thread.Kind


def tell_delivered(campaign: Campaign, letter: Letter) -> None:
    thread = letter.thread
    to_masters = thread.kind == Kind.PRIVATE and letter.sender_id is not None
    seats = campaign.seats.masters() if to_masters else campaign.seats.active()
    if thread.kind != Kind.ANNOUNCEMENT and not to_masters:
        seats = seats.filter(side__in=letter.addressees)
    if thread.kind != Kind.DIPLOMACY:
        seats = seats.exclude(user=letter.author)

    def compose(seat: Membership) -> Message:
        return Message(
            subject=_heading(letter),
            lines=(letter.body,),
            url=Reader(seat, as_master=to_masters).url_of(thread),
            action=_("Open the announcement")
            if thread.kind == Kind.ANNOUNCEMENT
            else _("Read and reply"),
        )

    topic = Topic.RELAY if to_masters else Topic.LETTER
    notify(campaign, seats, topic, f"letter:{letter.key}", compose)


def _heading(letter: Letter) -> str:
    if letter.thread.kind == Kind.ANNOUNCEMENT:
        text = _("Announcement: %(subject)s")
    elif letter.sender_id is None:
        text = _("A letter from the masters: %(subject)s")
    else:
        text = _("A letter from %(side)s: %(subject)s")
    return text % {"side": letter.sender_name, "subject": letter.thread.subject}


def tell_waiting(campaign: Campaign, letter: Letter) -> None:
    def compose(master: Membership) -> Message:
        # A master who plays is not sent other sides' secrets unasked.
        lines = (letter.route, letter.thread.subject, letter.body)
        return Message(
            subject=_("A letter is waiting to be passed on"),
            lines=() if master.side_id else lines,
            url=campaign.url("diplomacy:relay"),
            action=_("Pass it on or return it"),
        )

    masters = relayers_of(letter, campaign.seats.masters())
    notify(campaign, masters, Topic.RELAY, f"waiting:{letter.key}", compose)


def tell_returned(campaign: Campaign, letter: Letter) -> None:
    def compose(seat: Membership) -> Message:
        return Message(
            subject=_("The masters returned your letter: %(subject)s")
            % {"subject": letter.thread.subject},
            lines=(letter.return_reason,),
            url=Reader(seat).url_of(letter.thread),
            action=_("Open the letter"),
        )

    senders = campaign.seats.active().filter(side=letter.sender)
    notify(campaign, senders, Topic.LETTER, f"returned:{letter.key}", compose)


def dismiss_read(seat: Membership, letters: Iterable[Letter]) -> None:
    dismiss([seat], [f"{what}:{each.key}" for each in letters for what in ("letter", "returned")])


def dismiss_relayed(campaign: Campaign, letters: Iterable[Letter]) -> None:
    dismiss(campaign.seats.masters(), [f"waiting:{letter.key}" for letter in letters])
