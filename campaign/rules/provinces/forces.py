"""Who stands where, and what it is worth (P2, P3)."""

from collections.abc import Iterable, Mapping

from campaign.rules.provinces.house_rules import UnitKind
from campaign.rules.provinces.state import Army, Battle, Detachment, State, Troop
from campaign.rules.provinces.world import World

STRENGTH_TO_HOLD = 100
# Stands for the unit type of an army in points, which has none.
POINTS = ""

# Province, then party, then the keys of its armies in the open.
Forces = dict[str, dict[str, list[str]]]


def has_figures(army: Army) -> bool:
    for regiment in army.regiments.values():
        if regiment.count > 0:
            return True
    return army.points > 0


def index_forces(armies: Mapping[str, Army]) -> Forces:
    forces: Forces = {}
    for key, army in armies.items():
        if not army.hidden and has_figures(army):
            forces.setdefault(army.at, {}).setdefault(army.side, []).append(key)
    return forces


def army_value(world: World, army: Army) -> int:
    return army.points + sum(
        world.units[regiment.unit].cost * regiment.count + regiment.items
        for regiment in army.regiments.values()
        if regiment.count > 0
    )


def holding_strength(troops: Iterable[Troop]) -> int:
    return sum(troop.cost * troop.count for troop in troops if troop.kind != UnitKind.MONSTER)


def muster(
    world: World, armies: Mapping[str, Army], keys: Iterable[str], scouts: Mapping[str, Detachment]
) -> dict[str, Troop]:
    """The regiments of the armies `keys`, less the scouts who are out."""
    troops = {}
    for key in keys:
        if points := armies[key].points:
            troops[key] = Troop(key, POINTS, UnitKind.WARRIOR, points, 1)
        away = scouts[key].regiments if key in scouts else {}
        for name, regiment in armies[key].regiments.items():
            if (count := regiment.count - away.get(name, 0)) > 0:
                unit = world.units[regiment.unit]
                troops[name] = Troop(
                    key, regiment.unit, unit.kind, unit.cost, count, regiment.items
                )
    return dict(sorted(troops.items()))


def carried_battles(state: State, forces: Forces) -> dict[str, Battle]:
    """The battles carried over, but for any whose force a master has since taken away."""
    return {
        province: battle
        for province, battle in state.carried.items()
        if province not in state.invasions
        and all(party in forces.get(province, ()) for party in battle.forces)
    }


def closed_provinces(state: State, forces: Forces) -> frozenset[str]:
    return frozenset((*state.invasions, *carried_battles(state, forces)))
