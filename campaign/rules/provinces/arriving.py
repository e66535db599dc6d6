"""A side that enters a war after it has begun."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.rules.events import NEUTRAL
from campaign.rules.provinces.state import Army, State


def contested(state: State) -> set[str]:
    """The provinces that no newcomer can be given: a side's troops are there, or a fight."""
    manned = {army.at for army in state.armies.values() if army.side != NEUTRAL}
    return {*manned, *state.invasions, *state.carried}


def settle(state: State, side: str, land: Sequence[str], armies: Mapping[str, Army]) -> State:
    """The side holds this land with these armies. The neutrals who stood there are gone."""
    staying = {key: army for key, army in state.armies.items() if army.at not in land}
    owners = state.owners | dict.fromkeys(land, side)
    return replace(state, owners=owners, armies=staying | dict(armies))


def readmit(state: State, arrival: State, side: str) -> State:
    """An earlier position, with the side as it later arrived, on whatever of its land is quiet."""
    if side in state.sides:
        return state
    closed = contested(state)
    land = [key for key, owner in arrival.owners.items() if owner == side and key not in closed]
    armies = {
        key: army if army.at in land else replace(army, at=land[0])
        for key, army in arrival.armies.items()
        if army.side == side and land
    }
    state = replace(state, sides=state.sides | {side: arrival.sides[side]})
    return settle(state, side, land, armies)
