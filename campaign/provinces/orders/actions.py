"""What players write on their side's sheet. Each action gives the sheet as it then stands."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.fields import new_key
from campaign.core.models import Membership, Side, Turn
from campaign.core.refusals import Refusal
from campaign.map.models import Army
from campaign.orders.actions import fill_in, overwrites_unseen, rewrite, writing
from campaign.orders.models import Entry
from campaign.orders.sheets import entries_of
from campaign.provinces.orders.draft import Draft
from campaign.provinces.orders.storage import Kind, entries_from
from campaign.provinces.sight import sight_of
from campaign.rules import codec
from campaign.rules import provinces as rules

MOST_LINES = 1000


class Overwrites(Refusal):
    """The line has changed since it was read. Name its present revision to replace it."""

    def __init__(self, draft: Draft, entry: Entry) -> None:
        super().__init__(_("This army was given another order while you were choosing."))
        self.draft, self.entry = draft, entry


class Breaks(Refusal):
    """Other lines depend on what would change. Pass their revisions as `drop` to go on."""

    def __init__(self, draft: Draft, entries: Sequence[Entry]) -> None:
        super().__init__(_("These lines would no longer be possible, and would be removed too:"))
        self.draft, self.entries = draft, entries


@dataclass(frozen=True)
class Saved:
    """The sheet after a change. `follows` is the revision that it had before."""

    draft: Draft
    follows: str


def give_order(
    seat: Membership, turn_key: str, army: str, order: rules.Order, revision: str = ""
) -> Saved:
    """`revision` is that of the army's line as the player saw it, or empty if it had none."""
    with _writing(seat, turn_key) as draft:
        draft.plan.check_order(army, order)
        old = draft.line(Kind.ORDER, army)
        new = _entry(seat, Kind.ORDER, army, codec.dump(order))
        if old and old.data == new.data:
            return Saved(draft, draft.sheet.revision)
        if old and overwrites_unseen(old, new, revision):
            raise Overwrites(draft, old)
        return _rewrite(draft, remove=[old], add=[new])


def recruit(
    seat: Membership,
    turn_key: str,
    *,
    at: str,
    unit: str,
    figures: int,
    army: str = "",
    join: bool = True,
) -> Saved:
    """Recruits form a new army if none is named. With `join` they fill a regiment of their type."""
    with _writing(seat, turn_key) as draft:
        army = _receiving_army(draft, army, at)
        regiment = (join and _regiment_of(draft, army, unit)) or new_key()
        bought = rules.Recruit(at=at, army=army, regiment=regiment, unit=unit, count=figures)
        return _rewrite(draft, add=[_entry(seat, Kind.RECRUIT, new_key(), codec.dump(bought))])


def regroup(
    seat: Membership,
    turn_key: str,
    *,
    source: str,
    regiments: Collection[str],
    army: str = "",
    drop: Collection[str] = (),
) -> Saved:
    """Move regiments of the army `source` to another, or with no `army` to a new one."""
    with _writing(seat, turn_key) as draft:
        giver = draft.plan.armies.get(source)
        if giver is None or not giver.regiments.keys() >= set(regiments):
            raise Refusal(_("Those regiments are no longer in this army. Open it again."))
        army = _receiving_army(draft, army, giver.at)
        # A regiment that goes back to where it began needs no line.
        taker = draft.before_regrouping.armies.get(army)
        moved = sorted(set(regiments) - set(taker.regiments if taker else ()))
        return _rewrite(
            draft,
            remove=[draft.line(Kind.REGROUP, regiment) for regiment in regiments],
            add=[_entry(seat, Kind.REGROUP, regiment, army) for regiment in moved],
            drop=drop,
        )


def undo(seat: Membership, turn_key: str, revision: str, drop: Collection[str] = ()) -> Saved:
    with _writing(seat, turn_key) as draft:
        found = [entry for entry in draft.entries if entry.revision == revision]
        if not found:
            raise Refusal(_("That line has just been changed or removed. Look at it again."))
        return _rewrite(draft, remove=found, drop=drop)


def rename_army(seat: Membership, turn_key: str, army: str, name: str) -> Saved:
    """With an empty name, the army goes by its number again."""
    with _writing(seat, turn_key) as draft:
        _require_army(draft, army)
        draft.sight.campaign.armies.filter(key=army).update(name=name)
        return _rewrite(draft)


def write_whole_sheet(turn: Turn, side: Side, orders: rules.Orders) -> None:
    """Give all the orders of a side that the site plays. Call it under the lock."""
    fill_in(turn, side, entries_from(orders), keep_standing=False)


@contextmanager
def _writing(seat: Membership, turn_key: str) -> Iterator[Draft]:
    with writing(seat, turn_key) as sheet:
        yield Draft(sight_of(sheet.turn.campaign, sheet.side.key), sheet, entries_of(sheet))


def _entry(seat: Membership, kind: Kind, subject: str, data: Any) -> Entry:
    return Entry(kind=kind, subject=subject, data=data, author=seat)


def _rewrite(
    draft: Draft,
    remove: Iterable[Entry | None] = (),
    add: Sequence[Entry] = (),
    drop: Collection[str] = (),
) -> Saved:
    gone = [entry for entry in remove if entry]
    after = draft.with_entries([*(e for e in draft.entries if e not in gone), *add])
    if add and len(after.entries) > MOST_LINES:
        raise Refusal(_("A sheet holds at most %(most)s lines.") % {"most": MOST_LINES})
    for entry in add:
        if entry.revision in after.faults:
            raise after.faults[entry.revision]
    newly_refused = after.faults.keys() - draft.faults.keys()
    broken = [entry for entry in draft.entries if entry.revision in newly_refused]
    if not newly_refused <= set(drop):
        raise Breaks(draft, broken)
    if broken:
        after = after.with_entries(e for e in after.entries if e.revision not in newly_refused)

    follows = draft.sheet.revision
    rewrite(draft.sheet, remove=[*gone, *broken], add=add)
    return Saved(after, follows)


def _require_army(draft: Draft, army: str) -> None:
    if army not in draft.plan.armies:
        raise Refusal(_("The side has no such army."))


def _receiving_army(draft: Draft, army: str, at: str) -> str:
    """Only the site allots keys, so a form cannot claim that of an army it has never seen."""
    if army:
        _require_army(draft, army)
        return army
    campaign, sheet = draft.sight.campaign, draft.sheet
    province = campaign.provinces.filter(key=at).values_list("pk", flat=True).first()
    if province is None:
        raise Refusal(_("The map has no such province."))
    # The same keys come up all turn, so an army that was undone does not use up a number.
    keys = (rules.new_key(sheet.turn.key, sheet.side.key, n) for n in count())
    key = next(key for key in keys if key not in draft.armies_named)
    fresh = {"side": sheet.side, "province_id": province, "name": "", "on_map": False}
    Army.objects.update_or_create(campaign=campaign, key=key, defaults=fresh)
    return key


def _regiment_of(draft: Draft, key: str, unit: str) -> str | None:
    """Recruits come before regrouping, so they can join only a regiment that stays put."""
    army = draft.before_regrouping.armies.get(key)
    for name, regiment in army.regiments.items() if army else ():
        if regiment.unit == unit and name not in draft.orders.regroup:
            return name
    return None
