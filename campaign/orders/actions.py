"""The only writers of order sheets. A rule system checks that a line is legal before it calls."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaign.core.fields import new_key
from campaign.core.locking import acting, touch, turn_taking_orders, wake
from campaign.core.models import MASTERS, Membership, Side, Turn
from campaign.core.refusals import Refusal
from campaign.orders import news
from campaign.orders.models import Entry, Sheet, Trace
from campaign.orders.readiness import team_of
from campaign.orders.sheets import sheet_of

MOST_TRACES = 50


def may_order(seat: Membership, side: str) -> bool:
    """A master may order any side, unless he plays: then he keeps to his own."""
    return seat.audience in (side, MASTERS)


@contextmanager
def writing(seat: Membership, turn_key: str, side: Side | None = None) -> Iterator[Sheet]:
    """Lock the campaign and give a side's sheet, by default the seat's own, if it is still open."""
    with acting(seat) as campaign:
        side = side or seat.side
        if side is None:
            raise Refusal(_("You have no side to give orders for."))
        turn = turn_taking_orders(campaign, turn_key)
        turn.campaign = campaign
        if side.campaign_id != campaign.pk or not may_order(seat, side.key):
            raise Refusal(_("These troops are not yours to order."))
        if side.is_out:
            raise Refusal(_("Your side is out of the war."))
        sheet = sheet_of(turn, side)
        sheet.writer = seat
        yield sheet


def overwrites_unseen(standing: Entry, new: Entry, seen: str) -> bool:
    """Whether `new` would wipe out an order that its author has not read.

    `seen` is the revision of the line that his form showed, or empty if it showed none.
    """
    return standing.revision != seen and standing.data != new.data


def rewrite(sheet: Sheet, remove: Collection[Entry] = (), add: Collection[Entry] = ()) -> bool:
    """Save a sheet from `writing` under a new revision. A changed line is removed and added.

    A line of another author leaves a trace when it goes. Gives whether any did.
    """
    sheet.revision = new_key()
    sheet.save()
    has_traced = _leave_traces(sheet, remove, add)
    Entry.objects.filter(pk__in=[entry.pk for entry in remove]).delete()
    _add(sheet, add)
    return has_traced


def _leave_traces(sheet: Sheet, remove: Iterable[Entry], add: Iterable[Entry]) -> bool:
    assert sheet.writer is not None
    new = {(entry.kind, entry.subject): entry.data for entry in add}
    traces = [
        Trace(
            sheet=sheet,
            kind=old.kind,
            subject=old.subject,
            data=old.data,
            author_id=old.author_id,
            is_replaced=(old.kind, old.subject) in new,
            removed_by=sheet.writer,
        )
        for old in remove
        if old.author_id not in (None, sheet.writer.pk)
        and new.get((old.kind, old.subject)) != old.data
    ]
    if traces:
        Trace.objects.bulk_create(traces)
        oldest = list(sheet.traces.values_list("pk", flat=True)[MOST_TRACES:])
        sheet.traces.filter(pk__in=oldest).delete()
    return bool(traces)


def set_ready(seat: Membership, turn_key: str, is_ready: bool, *, for_side: bool = False) -> None:
    """Where each player gives his own Ready, `for_side` speaks for the rest, who are told."""
    with writing(seat, turn_key) as sheet:
        team = team_of(sheet.turn.campaign, sheet)
        is_alone = all(member.seat == seat for member in team.members)
        if for_side or is_alone or not is_ready:
            sheet.is_ready, sheet.ready_by = is_ready, seat if is_ready else None
        rewrite(sheet)
        if is_ready and not is_alone:
            sheet.ready_seats.add(seat)
        elif team.members:
            sheet.ready_seats.remove(seat)
        if is_ready and for_side:
            awaited = [each.pk for each in team.awaited if each != seat]
            teammates = sheet.side.seats.active().filter(pk__in=awaited)
            news.tell_committed(sheet.turn, seat, list(teammates))
        touch(sheet.turn.campaign)
        wake(sheet.turn.campaign)


def unready(turn: Turn, sides: Collection[str]) -> None:
    """Make the turn wait for these sides again. Call it under the lock."""
    sheets = turn.sheets.filter(side__key__in=sides)
    sheets.update(is_ready=False, ready_by=None, revision=new_key())
    Sheet.ready_seats.through.objects.filter(sheet__in=sheets).delete()


def fill_in(turn: Turn, side: Side, entries: Iterable[Entry], *, keep_standing: bool) -> None:
    """Write the orders of a side that the site plays, and make it ready. Call it under the lock.

    The lines already on the sheet are dropped, or with `keep_standing` win over the new ones.
    """
    written = {"is_ready": True, "revision": new_key()}
    sheet = Sheet.objects.update_or_create(turn=turn, side=side, defaults=written)[0]
    if keep_standing:
        taken = set(sheet.entries.values_list("kind", "subject"))
        entries = (entry for entry in entries if (entry.kind, entry.subject) not in taken)
    else:
        sheet.entries.all().delete()
    _add(sheet, list(entries))


def redraft(superseded: Turn, turn: Turn) -> None:
    """After a roll-back, copy the old turn's lines to the new one, with no side ready."""
    for old in superseded.sheets.prefetch_related("entries"):
        copies = [
            Entry(kind=e.kind, subject=e.subject, data=e.data, author_id=e.author_id)
            for e in old.entries.all()
        ]
        _add(Sheet.objects.create(turn=turn, side_id=old.side_id), copies)


def _add(sheet: Sheet, entries: Collection[Entry]) -> None:
    for entry in entries:
        entry.sheet = sheet
    Entry.objects.bulk_create(entries)
