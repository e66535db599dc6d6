"""What each side has in sight, and what it remembers (P39, P47)."""

from collections.abc import Iterable, Iterator, Mapping

from campaign.rules.events import Event
from campaign.rules.provinces.events import Captured, ForcesSeen, GiftArrived, NewOwnerSeen
from campaign.rules.provinces.forces import Forces, has_figures, index_forces
from campaign.rules.provinces.state import Memory, ScoutReport, Sighting, State
from campaign.rules.provinces.world import World


def presence(state: State) -> dict[str, set[str]]:
    """By side, the provinces that it owns or has an army in."""
    present: dict[str, set[str]] = {side: set() for side in sorted(state.sides)}
    for province, owner in state.owners.items():
        if owner in present:
            present[owner].add(province)
    for army in state.armies.values():
        if army.side in present and has_figures(army):
            present[army.side].add(army.at)
    return present


def lookouts(state: State) -> dict[str, set[str]]:
    """By side, the provinces that it sees from: its presence, and its allies' in the open."""
    present = presence(state)
    shown: dict[str, set[str]] = {side: set() for side in present if state.allies(side)}
    if not shown:
        return present
    for province, owner in state.owners.items():
        if owner in shown:
            shown[owner].add(province)
    for army in state.armies.values():
        if army.side in shown and not army.hidden and has_figures(army):
            shown[army.side].add(army.at)
    for side in shown:
        present[side].update(*(shown.get(ally, ()) for ally in state.allies(side)))
    return present


def in_sight(world: World, present: set[str]) -> set[str]:
    return present.union(*(world.provinces[province].borders for province in present))


def other_parties(
    forces: Forces, side: str | None, provinces: Iterable[str]
) -> dict[str, tuple[str, ...]]:
    return {
        province: others
        for province in sorted(forces.keys() & provinces)
        if (others := tuple(sorted(party for party in forces[province] if party != side)))
    }


def remember(state: State) -> dict[str, Memory]:
    """Each side's memory, with the owners that it has in sight today."""
    today = {owner: Sighting(owner, state.turn) for owner in (None, *set(state.owners.values()))}
    memories = {}
    for side, present in lookouts(state).items():
        old = state.memory.get(side) or Memory()
        seen = {key: today[state.owners.get(key)] for key in sorted(in_sight(state.world, present))}
        memories[side] = Memory(old.owners | seen, old.scouted)
    return memories


def learn(
    memory: Mapping[str, Memory],
    turn: int,
    events: Iterable[Event],
    scouted: Mapping[str, Mapping[str, ScoutReport]] | None = None,
) -> dict[str, Memory]:
    """Add the scouts' reports, and who has each province that a side has lost or ceded."""
    lost: dict[str, dict[str, Sighting]] = {}
    for event in events:
        if isinstance(event, Captured) and event.previous is not None:
            lost.setdefault(event.previous, {})[event.province] = Sighting(event.side, turn)
        elif isinstance(event, GiftArrived) and event.gift.province:
            lost.setdefault(event.party, {})[event.gift.province] = Sighting(event.gift.to, turn)
    return {
        side: Memory(
            old.owners | lost.get(side, {}), {**old.scouted, **(scouted or {}).get(side, {})}
        )
        for side, old in memory.items()
    }


def news(before: Mapping[str, Memory], state: State) -> Iterator[Event]:
    """What each side sees of the others as a turn opens (P38)."""
    forces = index_forces(state.armies)
    for side, present in lookouts(state).items():
        if state.world.rules.fog == "full" and side in before:
            yield from _new_owners(side, before[side], state.memory[side])
        for province, others in other_parties(forces, side, present).items():
            # An ally's armies are on the map, and are no news.
            if parties := tuple(party for party in others if not state.allied(side, party)):
                yield ForcesSeen(
                    rule="P39", audience=(side,), side=side, province=province, parties=parties
                )


def _new_owners(side: str, before: Memory, after: Memory) -> Iterator[Event]:
    for province in sorted(before.owners):
        was, now = before.owners[province].owner, after.owners[province].owner
        if was != now and side not in (was, now):
            yield NewOwnerSeen(
                rule="P39", audience=(side,), side=side, province=province, owner=now
            )
