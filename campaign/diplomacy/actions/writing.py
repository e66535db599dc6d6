"""Writing letters. None of this changes the campaign's revision, which every open page watches."""

from collections.abc import Iterable, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core.locking import acting, touch, wake
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.diplomacy import limits, news
from campaign.diplomacy.access import Reader
from campaign.diplomacy.models import Letter, Receipt, Thread

Kind = Thread.Kind


def write_to_sides(seat: Membership, to: Iterable[Side], subject: str, body: str) -> Letter:
    with acting(seat) as campaign:
        sender = _side_of(seat)
        wanted = {side.pk for side in to}
        others = campaign.sides.filter(pk__in=wanted, is_out=False).exclude(pk=sender.pk)
        if not wanted or len(others) != len(wanted):
            raise Refusal(_("Choose other sides that are still in the war."))
        thread = _open(campaign, Kind.DIPLOMACY, subject, [sender, *others])
        return _add(campaign, Reader(seat), thread, body)


def write_to_masters(seat: Membership, subject: str, body: str) -> Letter:
    with acting(seat) as campaign:
        thread = _open(campaign, Kind.PRIVATE, subject, [_side_of(seat)])
        return _add(campaign, Reader(seat), thread, body)


def write_privately(
    master: Membership, to: Iterable[Side], subject: str, body: str
) -> list[Letter]:
    """Each side gets a thread of its own, and is not told who else got one."""
    with acting(master, as_master=True) as campaign:
        sides = campaign.sides.filter(pk__in=[side.pk for side in to])
        threads = [_open(campaign, Kind.PRIVATE, subject, [side]) for side in sides]
        return [_add(campaign, Reader(master, as_master=True), each, body) for each in threads]


def announce(master: Membership, subject: str, body: str) -> Letter:
    with acting(master, as_master=True) as campaign:
        thread = _open(campaign, Kind.ANNOUNCEMENT, subject, [])
        touch(campaign)  # it is public, and shown on the home
        return _add(campaign, Reader(master, as_master=True), thread, body)


def reply(reader: Reader, thread: Thread, body: str) -> Letter:
    with acting(reader.seat, as_master=reader.as_master) as campaign:
        if not (takes_replies(reader, thread) and reader.letters().filter(thread=thread).exists()):
            raise Refusal(_("You cannot write in this thread."))
        return _add(campaign, reader, thread, body)


def takes_replies(reader: Reader, thread: Thread) -> bool:
    if reader.as_master:
        return thread.kind == Kind.PRIVATE
    return thread.kind != Kind.ANNOUNCEMENT


def bar_to_diplomacy(campaign: Campaign, side: Side) -> str:
    """Why this side cannot write to others, if it cannot."""
    if campaign.has_ended:
        return _("The campaign has ended.")
    return _("Your side is out of the war.") if side.is_out else ""


def mark_read(reader: Reader, letters: Sequence[Letter]) -> set[int]:
    """Mark letters as read, and give the ids of those that were not read before."""
    unread = reader.unread().filter(pk__in=[letter.pk for letter in letters])
    new = set(unread.values_list("pk", flat=True))
    receipts = [Receipt(letter_id=pk, user_id=reader.seat.user_id or 0) for pk in new]
    Receipt.objects.bulk_create(receipts, ignore_conflicts=True)
    news.dismiss_read(reader.seat, letters)
    return new


def _side_of(seat: Membership) -> Side:
    if seat.side is None:
        raise Refusal(_("Only a side's players can do this."))
    return seat.side


def _open(campaign: Campaign, kind: Thread.Kind, subject: str, sides: list[Side]) -> Thread:
    thread = campaign.threads.create(kind=kind, subject=" ".join(subject.split()))
    thread.sides.add(*sides)
    return thread


def _add(campaign: Campaign, reader: Reader, thread: Thread, body: str) -> Letter:
    author, sender, now = reader.seat.user, reader.side, timezone.now()
    if sender:
        his = Letter.objects.filter(author=author, sender__campaign=campaign)
        limits.require_room(his, limits.LETTERS_AN_HOUR)
    is_diplomacy = thread.kind == Kind.DIPLOMACY
    if is_diplomacy and sender:
        sender.refresh_from_db(fields=["is_out"])
        if bar := bar_to_diplomacy(campaign, sender):
            raise Refusal(bar)
    waits = is_diplomacy and not campaign.relay_at_once
    letter = thread.letters.create(
        sender=sender,
        author=author,
        body=body,
        turn_number=campaign.turn.number if campaign.turn else None,
        written_at=now,
        status=Letter.Status.WAITING if waits else Letter.Status.DELIVERED,
        delivered_at=None if waits else now,
    )
    (news.tell_waiting if waits else news.tell_delivered)(campaign, letter)
    if waits and campaign.letters_wait_hours:
        wake(campaign)
    return letter
