"""When the campaign is over (G15). A master may also end it."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from campaign.rules.grid.state import State


class Finish(StrEnum):
    LAST_STANDING = "last_standing"
    FORTS = "forts"
    LAST_TURN = "last_turn"


@dataclass(frozen=True, slots=True)
class Ending:
    """How a campaign ended. Sides that tie share the win; with no squad left, nobody wins."""

    reason: Finish
    winners: tuple[str, ...]


def ending_of(state: State) -> Ending | None:
    """How the campaign ends, if it does, given the position that `close` returned."""
    standing = tuple(sorted({squad.side for squad in state.squads.values()}))
    if len(standing) <= 1:
        return Ending(Finish.LAST_STANDING, standing)
    forts = Counter(fort.owner for fort in state.forts.values())
    most = max(forts[side] for side in state.sides)
    leaders = tuple(sorted(side for side in state.sides if forts[side] == most))
    rules = state.rules
    if rules.forts_to_win is not None and most >= rules.forts_to_win:
        return Ending(Finish.FORTS, leaders)
    if rules.last_turn is not None and state.turn > rules.last_turn:
        return Ending(Finish.LAST_TURN, leaders)
    return None
