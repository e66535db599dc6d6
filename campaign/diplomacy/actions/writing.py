"""Writing letters. None of this changes the campaign's revision, which every open page watches."""

from collections.abc import Collection, Iterable, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core.locking import acting, touch, wake
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.diplomacy import limits, news
from campaign.diplomacy.access import Reader
from campaign.diplomacy.models import Letter, Receipt, Thread
from campaign.diplomacy.pacts import standing

Kind = Thread.Kind


def write_to_sides(seat: Membership, to: Iterable[Side], subject: str, body: str) -> Letter:
    with acting(seat) as campaign:
        sender = side_of(seat)
        wanted = {side.pk for side in to}
        others = campaign.sides.filter(pk__in=wanted, is_out=False).exclude(pk=sender.pk)
        if not wanted or len(others) != len(wanted):
            raise Refusal(_("Choose other sides that are still in the war."))
        thread = _open(campaign, Kind.DIPLOMACY, subject, [sender, *others])
        return _add(campaign, Reader(seat), thread, body)


def write_to_allies(seat: Membership, body: str, ally: Side) -> Letter:
    with acting(seat) as campaign:
        circle = standing.circle_of(side_of(seat), ally)
        thread = allies_thread(circle) or _open(campaign, Kind.ALLIES, _("Allies' thread"), circle)
        return _add(campaign, Reader(seat), thread, body)


def allies_thread(circle: Collection[Side]) -> Thread | None:
    threads = next(iter(circle)).threads.filter(kind=Kind.ALLIES).prefetch_related("sides")
    return next((t for t in threads.order_by("pk") if set(t.sides.all()) == set(circle)), None)


def write_as_site(sender: Side, to: Side, subject: str, body: str) -> Letter:
    """A letter from a side that the site plays. Call it under the lock."""
    thread = _open(sender.campaign, Kind.DIPLOMACY, subject, [sender, to])
    return add_stock_letter(sender.campaign, thread, sender, None, body)


def add_stock_letter(
    campaign: Campaign, thread: Thread, sender: Side, seat: Membership | None, body: str
) -> Letter:
    """The site's own words in a side's name, which the masters need not read first."""
    now = timezone.now()
    letter = thread.letters.create(
        sender=sender,
        author=seat.user if seat else None,
        former_name="" if seat else _("An envoy"),
        body=body,
        turn_number=standing.turn_number(campaign),
        written_at=now,
        status=Letter.Status.DELIVERED,
        delivered_at=now,
    )
    news.tell_delivered(campaign, letter)
    return letter


def write_to_masters(seat: Membership, subject: str, body: str) -> Letter:
    with acting(seat) as campaign:
        thread = _open(campaign, Kind.PRIVATE, subject, [side_of(seat)])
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


def bar_to_thread(campaign: Campaign, side: Side, thread: Thread) -> str:
    """Why this side cannot write in the thread just now, if it cannot."""
    if thread.kind not in (Kind.DIPLOMACY, Kind.ALLIES):
        return ""
    if bar := bar_to_diplomacy(campaign, side):
        return bar
    if thread.kind == Kind.ALLIES:
        others = {each.pk for each in thread.sides.all()} - {side.pk}
        if not others or not others <= standing.allies(side):
            return _("Only allies write in this thread.")
    return ""


def mark_read(reader: Reader, letters: Sequence[Letter]) -> set[int]:
    """Mark letters as read, and give the ids of those that were not read before."""
    unread = reader.unread().filter(pk__in=[letter.pk for letter in letters])
    new = set(unread.values_list("pk", flat=True))
    receipts = [Receipt(letter_id=pk, user_id=reader.seat.user_id or 0) for pk in new]
    Receipt.objects.bulk_create(receipts, ignore_conflicts=True)
    news.dismiss_read(reader.seat, letters)
    return new


def side_of(seat: Membership) -> Side:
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
        sender.refresh_from_db(fields=["is_out"])
        if bar := bar_to_thread(campaign, sender, thread):
            raise Refusal(bar)
    waits = thread.kind == Kind.DIPLOMACY and not campaign.relay_at_once
    letter = thread.letters.create(
        sender=sender,
        author=author,
        body=body,
        turn_number=standing.turn_number(campaign),
        written_at=now,
        status=Letter.Status.WAITING if waits else Letter.Status.DELIVERED,
        delivered_at=None if waits else now,
    )
    (news.tell_waiting if waits else news.tell_delivered)(campaign, letter)
    if waits and campaign.letters_wait_hours:
        wake(campaign)
    return letter
