"""All armies move at once (P9 to P13)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from campaign.rules.dice import Dice, Roll
from campaign.rules.events import Event
from campaign.rules.provinces.events import (
    Attacked,
    HeadOn,
    IntrudersDiscovered,
    LayLow,
    Marched,
    only,
)
from campaign.rules.provinces.forces import army_value
from campaign.rules.provinces.orders import HOLD, Order, OrderKind
from campaign.rules.provinces.state import Army, Detachment, State


@dataclass(slots=True)
class Moves:
    """Where everyone ended up. `attacked` and `discovered` hold (province, side)."""

    armies: dict[str, Army]
    came_from: dict[str, str] = field(default_factory=dict)
    scouts: dict[str, Detachment] = field(default_factory=dict)
    attacked: set[tuple[str, str]] = field(default_factory=set)
    discovered: set[tuple[str, str]] = field(default_factory=set)


def move_armies(
    state: State, orders: Mapping[str, Order], dice: Dice, events: list[Event]
) -> Moves:
    mover = _Mover(state, dice, events)
    attacks = {
        key: order.target
        for key, order in orders.items()
        if order.kind == OrderKind.ATTACK
        and order.target is not None
        and not state.allied(state.armies[key].side, state.owners.get(order.target))
    }
    halted = _head_on(state, attacks, dice, events) if state.world.rules.head_on == "battle" else ()
    for key, army in state.armies.items():
        order = orders.get(key, HOLD)
        if key in halted:
            mover.moves.attacked.add((army.at, army.side))
        elif key in attacks:
            mover.attack(key, army, attacks[key])
        elif order.kind in (OrderKind.MARCH, OrderKind.ATTACK) and order.target is not None:
            mover.march(key, army, order.target)
        else:
            mover.stay(key, army, order)
    mover.warn_owners()
    return mover.moves


class _Mover:
    def __init__(self, state: State, dice: Dice, events: list[Event]) -> None:
        self.state = state
        self.dice = dice
        self.events = events
        self.moves = Moves(dict(state.armies))

    def attack(self, key: str, army: Army, target: str) -> None:
        side = army.side
        self._put(key, army, target, hidden=False)
        self.moves.attacked.add((target, side))
        self.events.append(
            Attacked(
                rule="P12", audience=(side,), side=side, army=key, origin=army.at, province=target
            )
        )

    def march(self, key: str, army: Army, target: str) -> None:
        outcome: Literal["open", "hidden", "discovered"] = "open"
        rolls: tuple[Roll, ...] = ()
        if not self.state.allied(army.side, self.state.owners.get(target)):
            rolls, is_unseen = self._try_to_hide(key, army.side, target)
            outcome = "hidden" if is_unseen else "discovered"
        self._put(key, army, target, hidden=outcome == "hidden")
        self.events.append(
            Marched(
                rule="P10" if outcome == "discovered" else "P9",
                audience=(army.side,),
                rolls=rolls,
                side=army.side,
                army=key,
                origin=army.at,
                province=target,
                outcome=outcome,
            )
        )

    def stay(self, key: str, army: Army, order: Order) -> None:
        if order.kind == OrderKind.SCOUT and order.target is not None:
            sent = {name: count for name, count in sorted(order.scouts.items()) if count}
            self.moves.scouts[key] = Detachment(army.side, army.at, order.target, sent)
        if army.hidden:
            self._lie_low(key, army)

    def warn_owners(self) -> None:
        for province, party in sorted(self.moves.discovered):
            if owner := self.state.owners.get(province):
                self.events.append(
                    IntrudersDiscovered(
                        rule="P10", audience=(owner,), side=owner, province=province, party=party
                    )
                )

    def _lie_low(self, key: str, army: Army) -> None:
        state = self.state
        if army.side not in state.sides or state.allied(army.side, state.owners.get(army.at)):
            # Only a master's edit hides neutrals, or an army at home.
            self._put(key, army, army.at, hidden=False)
            return
        rolls, is_unseen = self._try_to_hide(key, army.side, army.at)
        self._put(key, army, army.at, hidden=is_unseen)
        self.events.append(
            LayLow(
                rule="P11",
                audience=(army.side,),
                rolls=rolls,
                side=army.side,
                army=key,
                province=army.at,
                discovered=not is_unseen,
            )
        )

    def _try_to_hide(self, key: str, side: str, province: str) -> tuple[tuple[Roll, ...], bool]:
        """The die, and whether it succeeded. With no hidden marches none is rolled (P54)."""
        world = self.state.world
        target = world.race(self.state.sides[side].race).march
        rolls = (
            (self.dice.roll(f"march.{key}", target=target),) if world.rules.hidden_marches else ()
        )
        is_unseen = any(roll.succeeded for roll in rolls)
        if not is_unseen:
            self.moves.discovered.add((province, side))
        return rolls, is_unseen

    def _put(self, key: str, army: Army, province: str, hidden: bool) -> None:
        self.moves.armies[key] = Army(army.side, province, army.regiments, hidden, army.points)
        if province != army.at:
            self.moves.came_from[key] = army.at


def _head_on(state: State, attacks: Mapping[str, str], dice: Dice, events: list[Event]) -> set[str]:
    """The armies that are halted (P13)."""
    crossing: dict[tuple[str, str], list[str]] = {}
    for key, target in attacks.items():
        if not state.armies[key].hidden:
            crossing.setdefault((state.armies[key].at, target), []).append(key)

    halted: set[str] = set()
    for first, second in sorted((a, b) for a, b in crossing if a < b and (b, a) in crossing):
        there, back = crossing[first, second], crossing[second, first]
        leaving = {first: _opposed(state, there, back), second: _opposed(state, back, there)}
        if not leaving[first]:
            continue
        lead = _value(state, leaving[first]) - _value(state, leaving[second])
        rolls = () if lead else (dice.roll(f"head_on.{first}.{second}", target=10),)
        first_halts = rolls[0].succeeded if rolls else lead < 0
        province, target = (first, second) if first_halts else (second, first)
        halted.update(leaving[province])
        events.extend(
            HeadOn(
                rule="P13",
                audience=only(*sorted((stopped, advancing))),
                rolls=rolls,
                halted=stopped,
                advancing=advancing,
                province=province,
                target=target,
            )
            for stopped in _sides(state, leaving[province])
            for advancing in _sides(state, leaving[target])
            if state.hostile(stopped, advancing)
        )
    return halted


def _opposed(state: State, keys: list[str], oncoming: list[str]) -> list[str]:
    """Those of the armies that have a hostile one coming the other way (P44)."""
    sides = _sides(state, oncoming)
    return [key for key in keys if any(state.hostile(state.armies[key].side, s) for s in sides)]


def _sides(state: State, keys: list[str]) -> list[str]:
    return sorted({state.armies[key].side for key in keys})


def _value(state: State, keys: list[str]) -> int:
    return sum(army_value(state.world, state.armies[key]) for key in keys)
