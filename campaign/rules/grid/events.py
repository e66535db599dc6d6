"""What happens on the board.

The engine changes the position only by applying events. So no change escapes the log, and a
finished turn can be shown again from its opening position and its events.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from campaign.rules.events import Event, dump_events, load_events
from campaign.rules.grid.board import Cell
from campaign.rules.grid.orders import Order, Refusal
from campaign.rules.grid.reports import Losses
from campaign.rules.grid.state import Battle, State
from campaign.rules.grid.terms import Action, Cause, Obstacle, Rank, Result


@dataclass(frozen=True, kw_only=True)
class GridEvent(Event, kind="grid.event"):
    """An event on the board.

    It goes in the logs of `squads`. The events of one action share a `step`.

    A secret event changes nothing, so the public ones alone rebuild the board.
    """

    audience: tuple[str, ...] | None = None
    squads: tuple[str, ...] = ()
    step: int = 0

    def apply(self, state: State) -> State:
        return state

    def _set(self, state: State, **changes: Any) -> State:
        return state.with_squads(replace(state.squads[key], **changes) for key in self.squads)


# As a field's type, this lets `codec` keep each event's own class.
AnyEvents = Annotated[
    tuple[GridEvent, ...], PlainValidator(load_events), PlainSerializer(dump_events)
]


@dataclass(frozen=True, kw_only=True)
class InitiativeSet(GridEvent, kind="grid.initiative_set"):
    units: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class OrderGiven(GridEvent, kind="grid.order_given"):
    unit: str
    order: Order


@dataclass(frozen=True, kw_only=True)
class OrderRefused(GridEvent, kind="grid.order_refused"):
    unit: str
    order: Order
    refusal: Refusal


@dataclass(frozen=True, kw_only=True)
class ActionFailed(GridEvent, kind="grid.action_failed"):
    """A part of an order came to nothing. Only its side learns that it was ordered."""

    unit: str
    action: Action
    obstacle: Obstacle
    cell: Cell | None = None


class Movement(StrEnum):
    MOVE = "move"
    FORCED_MARCH = "forced_march"
    RETREAT = "retreat"
    FLIGHT = "flight"
    PURSUIT = "pursuit"
    DRIVEN_OUT = "driven_out"


@dataclass(frozen=True, kw_only=True)
class Moved(GridEvent, kind="grid.moved"):
    unit: str
    origin: Cell
    to: Cell
    how: Movement

    def apply(self, state: State) -> State:
        return self._set(state, at=self.to)


@dataclass(frozen=True, kw_only=True)
class Attacked(GridEvent, kind="grid.attacked"):
    """A step or an Attack met enemies, who now react."""

    unit: str
    origin: Cell
    at: Cell
    enemies: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Rested(GridEvent, kind="grid.rested"):
    unit: str

    def apply(self, state: State) -> State:
        most = state.rules.max_hits
        for squad in (state.squads[key] for key in self.squads):
            healed = tuple(replace(one, hits=min(one.hits + 1, most)) for one in squad.soldiers)
            state = state.with_squads([replace(squad, soldiers=healed)])
        return state


@dataclass(frozen=True, slots=True)
class Change:
    cause: Action | Cause
    amount: int


@dataclass(frozen=True, kw_only=True)
class MoraleChanged(GridEvent, kind="grid.morale_changed"):
    """A unit's morale changed.

    `after` differs from `before` by less than the sum of `changes` where a limit stopped it.
    """

    before: int
    after: int
    changes: tuple[Change, ...]

    def apply(self, state: State) -> State:
        return self._set(state, morale=self.after)


@dataclass(frozen=True, kw_only=True)
class Favoured(GridEvent, kind="grid.favoured"):
    def apply(self, state: State) -> State:
        return self._set(state, favoured=True)


@dataclass(frozen=True, kw_only=True)
class RankChanged(GridEvent, kind="grid.rank_changed"):
    before: Rank | None
    after: Rank | None
    cause: Cause

    def apply(self, state: State) -> State:
        state = self._set(state, rank=self.after, wins=0)
        return state if self.after else self._set(state, officer_name="")


@dataclass(frozen=True, kw_only=True)
class WinCounted(GridEvent, kind="grid.win_counted"):
    """A victory that is not yet enough for a rank."""

    wins: int

    def apply(self, state: State) -> State:
        return self._set(state, wins=self.wins)


@dataclass(frozen=True, kw_only=True)
class LossesTaken(GridEvent, kind="grid.losses_taken"):
    """Squads took losses, in battle (G10) or in Flight (G7)."""

    losses: Losses

    def apply(self, state: State) -> State:
        return state.with_squads(self.losses.taken_by(state.squads[key]) for key in self.squads)


@dataclass(frozen=True, kw_only=True)
class Gone(GridEvent, kind="grid.gone"):
    prisoners: bool

    def apply(self, state: State) -> State:
        left = {key: squad for key, squad in state.squads.items() if key not in self.squads}
        return replace(state, squads=left)


@dataclass(frozen=True, kw_only=True)
class BattleBegan(GridEvent, kind="grid.battle_began"):
    battle: Battle

    def apply(self, state: State) -> State:
        return replace(state, battles=(*state.battles, self.battle))


@dataclass(frozen=True, kw_only=True)
class BattleEnded(GridEvent, kind="grid.battle_ended"):
    battle: Battle
    winner: str | None
    result: Result

    def apply(self, state: State) -> State:
        return replace(state, battles=tuple(one for one in state.battles if one != self.battle))


@dataclass(frozen=True, kw_only=True)
class BattleCarried(GridEvent, kind="grid.battle_carried"):
    battle: Battle


@dataclass(frozen=True, kw_only=True)
class Merged(GridEvent, kind="grid.merged"):
    commander: str
    units: tuple[str, ...]

    def apply(self, state: State) -> State:
        return _pass_sieges(self._set(state, army=self.commander), self.units, self.commander)


@dataclass(frozen=True, kw_only=True)
class Parted(GridEvent, kind="grid.parted"):
    """An army split, or only its commander's squad is left of it."""

    unit: str

    def apply(self, state: State) -> State:
        return self._set(state, army=None)


@dataclass(frozen=True, kw_only=True)
class CommandPassed(GridEvent, kind="grid.command_passed"):
    before: str
    after: str

    def apply(self, state: State) -> State:
        return _pass_sieges(self._set(state, army=self.after), (self.before,), self.after)


@dataclass(frozen=True, kw_only=True)
class Besieged(GridEvent, kind="grid.besieged"):
    """A siege began (`turns` is 0) or lasted another turn."""

    unit: str
    fort: str
    turns: int

    def apply(self, state: State) -> State:
        return state.with_sieges(
            self.fort, {**state.forts[self.fort].sieges, self.unit: self.turns}
        )


@dataclass(frozen=True, kw_only=True)
class SiegeLifted(GridEvent, kind="grid.siege_lifted"):
    unit: str
    fort: str

    def apply(self, state: State) -> State:
        sieges = state.forts[self.fort].sieges
        return state.with_sieges(self.fort, {u: n for u, n in sieges.items() if u != self.unit})


@dataclass(frozen=True, kw_only=True)
class FortTaken(GridEvent, kind="grid.fort_taken"):
    unit: str
    fort: str
    side: str
    former_owner: str | None

    def apply(self, state: State) -> State:
        taken = replace(state.forts[self.fort], owner=self.side, sieges={})
        return replace(state, forts={**state.forts, self.fort: taken})


@dataclass(frozen=True, kw_only=True)
class TurnClosed(GridEvent, kind="grid.turn_closed"):
    turn: int

    def apply(self, state: State) -> State:
        return replace(state, turn=self.turn + 1)


def _pass_sieges(state: State, units: tuple[str, ...], heir: str) -> State:
    """G12: hand these units' sieges to `heir`. Of several at one place, the longest goes on."""
    for key, fort in state.forts.items():
        if turns := [count for unit, count in fort.sieges.items() if unit in units]:
            others = {unit: count for unit, count in fort.sieges.items() if unit not in units}
            state = state.with_sieges(key, {**others, heir: max(turns)})
    return state


@dataclass(frozen=True, slots=True)
class PlayedAction:
    events: tuple[GridEvent, ...]
    state: State  # the board after them


def steps(opening: State, events: Iterable[Event]) -> Iterator[PlayedAction]:
    """Go through a turn action by action. `events` may be only those that a reader may know."""
    state = opening
    ours = (event for event in events if isinstance(event, GridEvent))
    for _, group in groupby(ours, key=lambda event: event.step):
        together = tuple(group)
        for event in together:
            state = event.apply(state)
        yield PlayedAction(together, state)


def log_of(squad: str, events: Iterable[Event]) -> tuple[GridEvent, ...]:
    return tuple(e for e in events if isinstance(e, GridEvent) and squad in e.squads)
