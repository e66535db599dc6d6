"""A side that enters the board after play has begun."""

from dataclasses import replace
from functools import partial
from math import dist

from campaign.rules.grid.state import State


def readmit(state: State, arrival: State, side: str) -> State:
    """An earlier position, with the side's squads as near as may be to where they arrived."""
    if side in state.sides:
        return state
    state = replace(state, sides={**state.sides, side: arrival.sides[side]})
    cells = [(x, y) for x in range(state.board.width) for y in range(state.board.height)]
    for squad in arrival.squads.values():
        if squad.side == side:
            at = state.first_free(sorted(cells, key=partial(dist, squad.at)), side)
            state = state.with_squads([replace(squad, at=at)] if at else [])
    return state
