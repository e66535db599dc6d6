"""What players write on their side's sheet. Each action gives the sheet as it then stands."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.fields import new_key
from campaign.core.models import Membership, Side, Turn
from campaign.core.refusals import Refusal
from campaign.orders.actions import fill_in, overwrites_unseen, rewrite, writing
from campaign.orders.models import Entry
from campaign.orders.sheets import entries_of
from campaign.provinces.heroes import hero_names
from campaign.provinces.models import HeroName
from campaign.provinces.orders import wording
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


class Changed(Refusal):
    """The army is not as it was read. To go on, pass `now` in place of what was seen."""

    def __init__(self, text: str, **now: str) -> None:
        super().__init__(text)
        self.now = now


@dataclass(frozen=True)
class Saved:
    """The sheet after a change. `follows` is the revision that it had before."""

    draft: Draft
    follows: str
    has_traced: bool = False


def give_order(
    seat: Membership,
    turn_key: str,
    army: str,
    order: rules.Order,
    revision: str = "",
    troops: str = "",
) -> Saved:
    """`revision` is that of the army's line as the player saw it, or empty if it had none.

    `troops`, here and below, is `Draft.troops_seen` of the army that he read, if he read one.
    """
    with _writing(seat, turn_key) as draft:
        draft.plan.check_order(army, order)
        old = draft.line(Kind.ORDER, army)
        new = _entry(seat, Kind.ORDER, army, codec.dump(order))
        if old and old.data == new.data:
            return Saved(draft, draft.sheet.revision)
        if old and overwrites_unseen(old, new, revision):
            raise Overwrites(draft, old)
        _require_unchanged(draft, army, troops)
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
        host = _regiment_of(draft, army, unit) if join else None
        regiment = host if host and _was_in(draft, host, army) else new_key()
        bought = rules.Recruit(at=at, army=army, regiment=regiment, unit=unit, count=figures)
        lines = [_entry(seat, Kind.RECRUIT, new_key(), codec.dump(bought))]
        if host and host != regiment:
            # Recruiting comes first, so these wait for their regiment to arrive.
            lines.append(_shift(seat, regiment=regiment, into=host))
        return _rewrite(draft, add=lines)


def regroup(
    seat: Membership,
    turn_key: str,
    *,
    source: str,
    regiments: Collection[str],
    army: str = "",
    drop: Collection[str] = (),
    troops: str = "",
) -> Saved:
    """Move regiments of the army `source` to another, or with no `army` to a new one."""
    with _writing(seat, turn_key) as draft:
        giver = _giver(draft, source, regiments, troops)
        army = _receiving_army(draft, army, giver.at)
        # One that was split off this turn is not there yet when the others change armies.
        split_off = {shift.into for shift in draft.orders.shifts if shift.army} & set(regiments)
        whole = set(regiments) - split_off
        # A regiment that goes back to where it began needs no line.
        moved = sorted(key for key in whole if not _was_in(draft, key, army))
        return _rewrite(
            draft,
            remove=[draft.line(Kind.REGROUP, regiment) for regiment in whole],
            add=[
                *(_entry(seat, Kind.REGROUP, regiment, army) for regiment in moved),
                *(_shift(seat, regiment=k, into=new_key(), army=army) for k in sorted(split_off)),
            ],
            drop=drop,
        )


def split(
    seat: Membership,
    turn_key: str,
    *,
    source: str,
    regiment: str,
    figures: int,
    army: str = "",
    drop: Collection[str] = (),
    troops: str = "",
) -> Saved:
    """Make some figures of a regiment a new one in `army`, or with no `army` in a new army."""
    with _writing(seat, turn_key) as draft:
        giver = _giver(draft, source, [regiment], troops)
        if figures >= giver.regiments[regiment].count:
            raise Refusal(_("Leave at least one figure in the regiment."))
        army = _receiving_army(draft, army, giver.at)
        line = _shift(seat, regiment=regiment, into=new_key(), count=figures, army=army)
        return _rewrite(draft, add=[line], drop=drop)


def merge(
    seat: Membership,
    turn_key: str,
    *,
    source: str,
    regiments: Collection[str],
    drop: Collection[str] = (),
    troops: str = "",
) -> Saved:
    """Join regiments of the army `source` to the first of them."""
    with _writing(seat, turn_key) as draft:
        giver = _giver(draft, source, regiments, troops)
        chosen = [key for key in giver.regiments if key in regiments]
        if len(chosen) < 2:
            raise Refusal(_("Choose two or more of one type."))
        lines = [_shift(seat, regiment=key, into=chosen[0]) for key in chosen[1:]]
        return _rewrite(draft, add=lines, drop=drop)


def give(
    seat: Membership,
    turn_key: str,
    *,
    to: str,
    coins: int | None = None,
    province: str = "",
    drop: Collection[str] = (),
) -> Saved:
    """Gifts are paid first, so one of coins may leave a purchase with none."""
    with _writing(seat, turn_key) as draft:
        gift = rules.Gift(key=new_key(), to=to, coins=coins or 0, province=province or None)
        line = _entry(seat, Kind.GIFT, gift.key, codec.dump(gift))
        return _rewrite(draft, add=[line], drop=drop)


def buy(seat: Membership, turn_key: str, *, at: str, points: int, army: str = "") -> Saved:
    """The points form a new army if none is named."""
    with _writing(seat, turn_key) as draft:
        bought = rules.Purchase(at=at, army=_receiving_army(draft, army, at), points=points)
        return _rewrite(draft, add=[_entry(seat, Kind.PURCHASE, new_key(), codec.dump(bought))])


def transfer(
    seat: Membership,
    turn_key: str,
    *,
    source: str,
    points: int,
    army: str = "",
    drop: Collection[str] = (),
    troops: str = "",
) -> Saved:
    """Move points of the army `source` to another, or with no `army` to a new one."""
    with _writing(seat, turn_key) as draft:
        _require_army(draft, source)
        _require_unchanged(draft, source, troops)
        army = _receiving_army(draft, army, draft.plan.armies[source].at)
        moved = rules.Transfer(from_army=source, army=army, points=points)
        line = _entry(seat, Kind.TRANSFER, new_key(), codec.dump(moved))
        return _rewrite(draft, add=[line], drop=drop)


def undo(seat: Membership, turn_key: str, revision: str, drop: Collection[str] = ()) -> Saved:
    with _writing(seat, turn_key) as draft:
        found = [entry for entry in draft.entries if entry.revision == revision]
        if not found:
            raise Refusal(_("That line has just been changed or removed. Look at it again."))
        return _rewrite(draft, remove=found, drop=drop)


def rename_army(seat: Membership, turn_key: str, army: str, name: str, was: str = "") -> Saved:
    """With an empty name, the army goes by its number again. `was` is the name that he read."""
    with _writing(seat, turn_key) as draft:
        _require_army(draft, army)
        now = draft.names[army]
        if was and now not in (was, name):
            text = _("Since you opened it, this army has been named “%(name)s”.")
            raise Changed(text % {"name": now}, was=now)
        draft.sight.campaign.armies.filter(key=army).update(name=name)
        return _rewrite(draft)


def name_hero(
    seat: Membership, turn_key: str, army: str, regiment: str, name: str, was: str = ""
) -> Saved:
    """An empty name takes the old one away. `was` is the name that he read."""
    with _writing(seat, turn_key) as draft:
        _require_army(draft, army)
        hero = draft.plan.armies[army].regiments.get(regiment)
        if hero is None or not draft.sight.is_hero(hero.unit):
            raise Refusal(_("This army has no such hero."))
        now = hero_names(draft.sight.campaign).get(regiment, "")
        if now not in (was, name):
            named = _("Since you opened it, this hero has been named “%(name)s”.") % {"name": now}
            unnamed = _("Since you opened it, this hero's name has been removed.")
            raise Changed(named if now else unnamed, was=now)
        if name != now:
            HeroName.objects.update_or_create(
                turn=draft.sheet.turn,
                regiment=regiment,
                defaults={"side": draft.sheet.side, "name": name},
            )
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


def _shift(seat: Membership, **shift: Any) -> Entry:
    return _entry(seat, Kind.SHIFT, new_key(), codec.dump(rules.Shift(**shift)))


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
    has_traced = rewrite(draft.sheet, remove=[*gone, *broken], add=add)
    return Saved(after, follows, has_traced)


def _require_army(draft: Draft, army: str) -> None:
    if army not in draft.plan.armies:
        raise Refusal(_("The side has no such army."))


def _require_unchanged(draft: Draft, army: str, troops: str) -> None:
    if troops and troops != (now := draft.troops_seen(army)):
        text = _(
            "This army has changed since you opened it. It is now in %(province)s: %(troops)s."
        )
        place = draft.sight.place(draft.plan.armies[army].at)
        raise Changed(
            text % {"province": place, "troops": wording.troops_text(draft, army)}, troops=now
        )


def _giver(draft: Draft, key: str, regiments: Collection[str], troops: str) -> rules.Army:
    army = draft.plan.armies.get(key)
    if army is None or not army.regiments.keys() >= set(regiments):
        raise Refusal(_("Those regiments are no longer in this army. Open it again."))
    _require_unchanged(draft, key, troops)
    return army


def _receiving_army(draft: Draft, army: str, at: str) -> str:
    """Only the site allots keys, so a form cannot claim that of an army it has never seen."""
    if army:
        _require_army(draft, army)
        return army
    campaign, sheet = draft.sight.campaign, draft.sheet
    province = campaign.provinces.filter(key=at).values_list("pk", flat=True).first()
    if province is None:
        raise Refusal(_("The map has no such province."))
    # No key is given twice, since an open page may still name an army that was undone.
    numbers = dict(sheet.side.armies.filter(on_map=False).values_list("key", "number"))
    keys = (rules.new_key(sheet.turn.key, sheet.side.key, n) for n in count())
    given = list(takewhile(numbers.__contains__, keys))
    # The number of an undone army is given again, so that trying things out uses none up.
    named = draft.armies_named
    free = {numbers[key] for key in given} - {numbers[key] for key in given if key in named}
    is_commander = campaign.own_ready and sheet.side.armies.filter(commander=sheet.writer).exists()
    return campaign.armies.create(
        commander=sheet.writer if is_commander else None,
        key=rules.new_key(sheet.turn.key, sheet.side.key, len(given)),
        number=min(free, default=0),
        side=sheet.side,
        province_id=province,
        on_map=False,
    ).key


def _regiment_of(draft: Draft, key: str, unit: str) -> str | None:
    """A regiment of this type that the army will have, preferably one that it has had all turn."""
    army = draft.plan.armies.get(key)
    found = [name for name, each in army.regiments.items() if each.unit == unit] if army else []
    if draft.sight.is_hero(unit):  # Recruits do not join a hero who has a name.
        found = [name for name in found if name not in draft.sight.heroes]
    return max(found, key=lambda name: _was_in(draft, name, key), default=None)


def _was_in(draft: Draft, regiment: str, key: str) -> bool:
    """Whether a regiment is in this army before any regrouping."""
    army = draft.before_regrouping.armies.get(key)
    return army is not None and regiment in army.regiments
