"""The turn's gifts arrive as the next one opens (P48)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.rules.events import Event
from campaign.rules.provinces.events import GiftArrived, GiftLapsed
from campaign.rules.provinces.forces import closed_provinces, index_forces
from campaign.rules.provinces.orders import Gift
from campaign.rules.provinces.state import State


def deliver(state: State, gifts: Mapping[str, Sequence[Gift]], events: list[Event]) -> State:
    """`state` is the position after the aftermath, and `gifts` are by giver."""
    if not gifts:
        return state
    forces = index_forces(state.armies)
    closed = closed_provinces(state, forces)
    sides, owners = dict(state.sides), dict(state.owners)

    def can_cede(giver: str, province: str) -> bool:
        occupied = any(state.hostile(giver, party) for party in forces.get(province, ()))
        return state.owners.get(province) == giver and province not in closed and not occupied

    def pay(side: str, coins: int) -> None:
        if side in sides:
            sides[side] = replace(sides[side], treasury=sides[side].treasury + coins)

    for giver in sorted(gifts):
        for gift in gifts[giver]:
            # A master may have deleted the other side in the middle of the turn.
            if gift.to not in sides or (gift.province and not can_cede(giver, gift.province)):
                pay(giver, gift.coins)
                events.append(GiftLapsed(rule="P48", audience=(giver,), side=giver, gift=gift))
                continue
            pay(gift.to, gift.coins)
            if gift.province:
                owners[gift.province] = gift.to
            is_public = gift.province and state.world.rules.fog != "full"
            audience = None if is_public else (giver, gift.to)
            events.append(GiftArrived(rule="P48", audience=audience, party=giver, gift=gift))
    return replace(state, sides=sides, owners=owners)
