"""What an audience is shown of the board, laid out for templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from campaign.core.knowledge import view_of
from campaign.core.models import Turn
from campaign.grid.cells import cell_name
from campaign.grid.drawing import Marks, draw_board
from campaign.grid.wording.events import siege_text
from campaign.grid.wording.names import Names, rank_name
from campaign.rules import codec
from campaign.rules.grid import Squad, State
from campaign.ui.numbers import signed


@dataclass(frozen=True)
class Position:
    """A stored view. The board is open to all; `initiative` is known once it has been rolled."""

    state: State
    initiative: tuple[str, ...] = ()


def position_of(turn: Turn, audience: str, phase: str | None = None) -> Position:
    return codec.load(Position, view_of(turn, audience, phase))


def squad_entry(state: State, squad: Squad) -> dict[str, Any]:
    return {
        "squad": squad,
        "name": squad.name or squad.id,
        "side": state.sides.get(squad.side),
        "rank": rank_name(squad.rank),
        "morale": signed(squad.morale),
        "cell": cell_name(squad.at),
    }


def unit_entries(state: State, rolled: Sequence[str] = ()) -> list[dict[str, Any]]:
    """The units in acting order. Before the dice are rolled, equal morale shares a place."""
    places = {unit: place for place, unit in enumerate(rolled)}

    def priority(unit: str) -> int:
        return places.get(unit, len(places)) if rolled else -state.squads[unit].morale

    units = sorted(state.units(), key=lambda unit: (priority(unit), state.squads[unit].name))
    priorities, names = [priority(unit) for unit in units], Names.within(state)
    return [
        squad_entry(state, state.squads[unit])
        | {
            "place": priorities.index(priority(unit)) + 1,
            "followers": names.several(key for key in state.members(unit) if key != unit),
            "is_fighting": state.battle_of(unit) is not None,
        }
        for unit in units
    ]


def fort_entry(state: State, key: str) -> dict[str, Any]:
    fort, names = state.forts[key], Names.within(state)
    return {
        "name": names.fort(key),
        "side": state.sides.get(fort.owner or ""),
        "sieges": [siege_text(names.squad(unit), n) for unit, n in fort.sieges.items()],
    }


def board_context(position: Position, marks: Marks | None = None) -> dict[str, Any]:
    state = position.state
    return {
        "drawing": draw_board(state, marks),
        "units": unit_entries(state, position.initiative),
        "is_rolled": bool(position.initiative),
        "forts": [fort_entry(state, key) for key in state.forts],
    }
