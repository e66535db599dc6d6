"""Old turns and today's position: fit an old one to today, or carry an amended report into it."""

from dataclasses import replace

from campaign.rules.adjusting import Adjustment, Slot
from campaign.rules.errors import gettext_noop
from campaign.rules.events import NEUTRAL
from campaign.rules.provinces.checks import MOST_FIGURES
from campaign.rules.provinces.forces import closed_provinces, index_forces
from campaign.rules.provinces.relations import Pact
from campaign.rules.provinces.state import Army, Regiment, State
from campaign.rules.schema import MAX_NUMBER


def fit(state: State, today: State) -> State:
    """An old position on today's map, without whatever has been deleted since."""
    world = today.world
    parties = {*today.sides, NEUTRAL}
    armies = {
        key: replace(army, regiments=regiments)
        for key, army in state.armies.items()
        if army.side in parties and army.at in world.provinces
        if (regiments := {k: r for k, r in army.regiments.items() if r.unit in world.units})
        or army.points
    }
    return replace(
        state,
        world=world,
        sides={key: state.sides.get(key, side) for key, side in today.sides.items()},
        owners={p: s for p, s in state.owners.items() if p in world.provinces and s in parties},
        armies=armies,
        pacts=tuple(pact for pact in state.pacts if parties.issuperset(pact.sides)),
    )


def adjust(was: State, would: State, now: State) -> tuple[State, list[Adjustment]]:
    """An aftermath gave `was` and should have given `would`: carry the difference into `now`."""
    return _Adjuster(was, would, now).adjust()


def _homes(state: State) -> dict[str, str]:
    """Each regiment's army."""
    return {regiment: key for key, army in state.armies.items() for regiment in army.regiments}


class _Adjuster:
    def __init__(self, was: State, would: State, now: State) -> None:
        self.was, self.would, self.now = was, would, now
        self.armies, self.owners, self.sides = dict(now.armies), dict(now.owners), dict(now.sides)
        self.earned = dict(now.earned)
        self.closed = closed_provinces(now, index_forces(now.armies))
        self.was_in, self.would_be_in, self.is_in = _homes(was), _homes(would), _homes(now)
        self.changes: list[Adjustment] = []

    def adjust(self) -> tuple[State, list[Adjustment]]:
        """Troops leave before others come, and land changes hands once they all stand."""
        for regiment in sorted(self.was_in):
            self._recount(regiment)
        in_points = self.now.world.rules.in_points
        for army in sorted(self.was.armies) if in_points else ():
            self._recount_points(army)
        self._move_armies()
        for army in sorted(self.would.armies.keys() - self.was.armies.keys()) if in_points else ():
            self._revive_points(army)
        for regiment in sorted(self.would_be_in.keys() - self.was_in.keys()):
            self._revive(regiment)
        for province in sorted({*self.was.owners, *self.would.owners}):
            self._hand_over(province)
        for side in sorted(self.was.sides):
            self._pay(side)
            self._rescore(side)
        state = replace(
            self.now, armies=self.armies, owners=self.owners, sides=self.sides, pacts=self._pacts()
        )
        return replace(state, earned=self.earned), self.changes

    def _recount(self, key: str) -> None:
        army = self.was.armies[self.was_in[key]]
        was, would = army.regiments[key], Regiment(army.regiments[key].unit, 0)
        if key in self.would_be_in:
            would = self.would.armies[self.would_be_in[key]].regiments[key]
        if was.count == would.count:
            return
        change = _figures(army.side, self.was_in[key], was, would.count - was.count)
        if key not in self.is_in:
            self._note(change, gettext_noop("The regiment has perished or been merged since."))
            return
        home = self.is_in[key]
        today = self.armies[home].regiments[key]
        wanted = today.count + would.count - was.count
        count = min(max(wanted, 0), MOST_FIGURES)
        self._place(home, self.armies[home], key, replace(today, count=count))
        if count != wanted:
            text = gettext_noop("The regiment's numbers allow only %(allowed)s.")
            slots = {**change.slots, "allowed": _signed(count - today.count)}
            change = replace(change, slots=slots, remark=text)
        self._note(change)

    def _revive(self, key: str) -> None:
        home = self.would_be_in[key]
        army = self.would.armies[home]
        regiment = army.regiments[key]
        change = _figures(army.side, home, regiment, regiment.count)
        if key in self.is_in:
            self._note(change, gettext_noop("The regiment is on the map already."))
        elif army.side not in (*self.sides, NEUTRAL) or (regiment.unit not in self.now.world.units):
            self._note(change, gettext_noop("Its side or its unit type has been deleted since."))
        elif home in self.armies and self.armies[home].side == army.side:
            self._place(home, self.armies[home], key, regiment)
            self._note(change)
        elif home not in self.armies and (at := self._mustering_place(army)):
            self._place(home, Army(army.side, at, {}), key, regiment)
            text = gettext_noop("The army returns to the map in %(province)s.")
            slots = {**change.slots, "province": _province(at)}
            self._note(replace(change, slots=slots, remark=text))
        else:
            self._note(change, gettext_noop("There is nowhere for it to return to."))

    def _recount_points(self, key: str) -> None:
        was = self.was.armies[key]
        points = (self.would.armies[key].points if key in self.would.armies else 0) - was.points
        if not points:
            return
        change = _points(was.side, key, points)
        if key not in self.armies:
            self._note(change, gettext_noop("The army has perished or joined another since."))
            return
        today = self.armies[key]
        left = min(max(today.points + points, 0), MAX_NUMBER)
        self.armies[key] = replace(today, points=left)
        if not left:
            del self.armies[key]
        if left != today.points + points:
            slots = {**change.slots, "allowed": _signed(left - today.points)}
            text = gettext_noop("The army's points allow only %(allowed)s.")
            change = replace(change, slots=slots, remark=text)
        self._note(change)

    def _revive_points(self, key: str) -> None:
        army = self.would.armies[key]
        change = _points(army.side, key, army.points)
        at = self._mustering_place(army) if army.side in (*self.sides, NEUTRAL) else None
        if at is None or key in self.armies:
            self._note(change, gettext_noop("There is nowhere for it to return to."))
            return
        self.armies[key] = replace(army, at=at, hidden=False)
        text = gettext_noop("The army returns to the map in %(province)s.")
        self._note(replace(change, slots={**change.slots, "province": _province(at)}, remark=text))

    def _rescore(self, side: str) -> None:
        score = self.would.earned.get(side, 0) - self.was.earned.get(side, 0)
        if not score or side not in self.sides:
            return
        if (total := self.earned.pop(side, 0) + score) > 0:
            self.earned[side] = total
        slots = {"side": _side(side), "score": _signed(score)}
        self._note(
            Adjustment(gettext_noop("%(side)s: score for the game %(score)s"), slots, (side,))
        )

    def _mustering_place(self, army: Army) -> str | None:
        """Where a revived army appears: its old place, or else its own land, a fort first."""
        provinces = self.now.world.provinces
        own = [key for key, owner in self.owners.items() if owner == army.side]
        own.sort(key=lambda key: (not provinces[key].fort, key))
        return next((at for at in (army.at, *own) if self._may_enter(at, army.side)), None)

    def _move_armies(self) -> None:
        moves = {
            key: self.would.armies[key].at
            for key, army in sorted(self.was.armies.items())
            if key in self.would.armies and self.would.armies[key].at != army.at
        }
        unmoved = {
            key
            for key in moves
            if key in self.armies and self.armies[key].at == self.was.armies[key].at
        }
        going = {key for key in unmoved if self.armies[key].at not in self.closed}
        # An army that must stay may in its turn stand in another's way.
        while stuck := {
            key for key in going if not self._may_enter(moves[key], self.armies[key].side, going)
        }:
            going -= stuck
        for key, at in moves.items():
            was = self.was.armies[key]
            change = Adjustment(
                gettext_noop("%(side)s, %(army)s: stands in %(would)s instead of %(was)s"),
                _army(was.side, key) | {"would": _province(at), "was": _province(was.at)},
                (was.side,),
            )
            if key in going:
                self.armies[key] = replace(self.armies[key], at=at, hidden=False)
                self._note(change)
            elif key in unmoved:
                self._note(change, gettext_noop("The way there is barred today."))
            else:
                self._note(change, gettext_noop("It has moved or perished since."))

    def _may_enter(self, at: str, side: str, leaving: set[str] | None = None) -> bool:
        """Nobody is put into land that a third party has taken since."""
        if at not in self.now.world.provinces or at in self.closed:
            return False
        owner = self.owners.get(at)
        if not self.now.allied(side, owner) and owner != self.was.owners.get(at):
            return False
        return not self._strangers(at, side) - (leaving or set())

    def _strangers(self, at: str, side: str | None) -> set[str]:
        return {
            key
            for key, army in self.armies.items()
            if army.at == at and self.now.hostile(side, army.side) and not army.hidden
        }

    def _hand_over(self, province: str) -> None:
        was, would = self.was.owners.get(province), self.would.owners.get(province)
        if was == would:
            return
        change = Adjustment(
            gettext_noop("%(province)s: held by %(would)s instead of %(was)s"),
            {
                "province": _province(province),
                "would": _side(would),
                "was": _side(was),
            },
            tuple(filter(None, (was, would))),
        )
        exists = province in self.now.world.provinces and would in (*self.sides, None)
        if not exists or self.owners.get(province) != was:
            self._note(change, gettext_noop("It has changed hands since."))
        elif province in self.closed or (would and self._strangers(province, would)):
            self._note(change, gettext_noop("Another party's troops stand there today."))
        else:
            self.owners.pop(province, None)
            self.owners |= {province: would} if would else {}
            self._note(change)

    def _pay(self, side: str) -> None:
        coins = self.would.sides[side].treasury - self.was.sides[side].treasury
        if not coins or side not in self.sides:
            return
        today = self.sides[side]
        paid = max(coins, -today.treasury)
        self.sides[side] = replace(today, treasury=today.treasury + paid)
        self._note(
            Adjustment(
                gettext_noop("%(side)s: treasury %(coins)s"),
                {"side": _side(side), "coins": _signed(coins), "allowed": _signed(paid)},
                (side,),
                "" if paid == coins else gettext_noop("The treasury allows only %(allowed)s."),
            )
        )

    def _pacts(self) -> tuple[Pact, ...]:
        """A side that should not have gone out gets back the pacts that lapsed with it."""
        pacts = list(self.now.pacts)
        for pact in self.would.pacts:
            if self.was.pact(*pact.sides):
                continue
            first, second = pact.sides
            change = Adjustment(
                gettext_noop("%(side)s and %(other)s: their pact is in force again"),
                {"side": _side(first), "other": _side(second)},
                pact.sides,
            )
            ran_out = pact.until is not None and pact.until < self.now.turn
            if ran_out or self.now.pact(first, second) or not self.sides.keys() >= {first, second}:
                self._note(change, gettext_noop("It has run out or been replaced since."))
            else:
                pacts.append(pact)
                self._note(change)
        return tuple(sorted(pacts, key=lambda pact: pact.sides))

    def _place(self, home: str, army: Army, key: str, regiment: Regiment) -> None:
        regiments = {k: r for k, r in (army.regiments | {key: regiment}).items() if r.count}
        self.armies[home] = replace(army, regiments=regiments)
        if not regiments:
            del self.armies[home]

    def _note(self, change: Adjustment, obstacle: str = "") -> None:
        self.changes.append(replace(change, remark=obstacle, applies=False) if obstacle else change)


def _figures(side: str, army: str, regiment: Regiment, count: int) -> Adjustment:
    slots = _army(side, army) | {"unit": Slot("unit", regiment.unit), "count": _signed(count)}
    return Adjustment(gettext_noop("%(side)s, %(army)s: %(unit)s %(count)s"), slots, (side,))


def _points(side: str, army: str, points: int) -> Adjustment:
    slots = _army(side, army) | {"count": _signed(points)}
    return Adjustment(gettext_noop("%(side)s, %(army)s: points %(count)s"), slots, (side,))


def _army(side: str, key: str) -> dict[str, Slot]:
    return {"side": _side(side), "army": Slot("army", key)}


def _side(key: str | None) -> Slot:
    return Slot("side", key)


def _province(key: str) -> Slot:
    return Slot("province", key)


def _signed(number: int) -> Slot:
    return Slot("signed", number)
