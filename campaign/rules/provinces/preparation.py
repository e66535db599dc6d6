"""Every side's gifts, recruiting and regrouping, and the check of its orders (P5 to P8)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaign.rules.events import Event
from campaign.rules.provinces.checks import Outlook
from campaign.rules.provinces.forces import Forces
from campaign.rules.provinces.knowledge import presence
from campaign.rules.provinces.orders import Gift, Order, Orders
from campaign.rules.provinces.planning import Plan
from campaign.rules.provinces.state import Army, State


@dataclass(frozen=True, slots=True)
class _HostileForces:
    """The provinces where a party that is hostile to `side` has a force."""

    state: State
    forces: Forces
    side: str

    def __contains__(self, province: object) -> bool:
        for party in self.forces.get(str(province), ()):
            if self.state.hostile(self.side, party):
                return True
        return False


def prepare(
    state: State,
    sheets: Mapping[str, Orders],
    forces: Forces,
    closed: frozenset[str],
    events: list[Event],
) -> tuple[State, dict[str, Order], dict[str, tuple[Gift, ...]]]:
    """The position just before movement, the accepted orders by army, and the gifts by giver."""
    by_side = _armies_by_side(state.armies)
    taken_armies = set(state.armies)
    taken_regiments = {key for army in state.armies.values() for key in army.regiments}
    sides, orders, gifts = dict(state.sides), {}, {}
    any_gifts = any(sheet.gifts for sheet in sheets.values())
    in_play = {side for side, present in presence(state).items() if present} if any_gifts else ()
    for key in sorted(sheets.keys() & sides.keys()):
        outlook = Outlook(
            world=state.world,
            side=key,
            race=sides[key].race,
            treasury=sides[key].treasury,
            armies=by_side.get(key, {}),
            owners=state.owners,
            contested=_HostileForces(state, forces, key),
            closed=closed,
            pacts=tuple(pact for pact in state.pacts if key in pact.sides),
            in_play=in_play,
        )
        plan = Plan(outlook, sheets[key], taken_armies, taken_regiments)
        sides[key] = replace(sides[key], treasury=plan.treasury)
        by_side[key] = plan.armies
        orders.update(plan.orders)
        if plan.gifts:
            gifts[key] = tuple(plan.gifts)
        events.extend(plan.events)
        taken_armies.update(plan.armies)
        taken_regiments.update(*(army.regiments for army in plan.armies.values()))
    armies = {key: army for own in by_side.values() for key, army in own.items()}
    return replace(state, sides=sides, armies=dict(sorted(armies.items()))), orders, gifts


def _armies_by_side(armies: Mapping[str, Army]) -> dict[str, dict[str, Army]]:
    """Each side's armies, without the empty regiments and armies that a master's edit can make."""
    by_side: dict[str, dict[str, Army]] = {}
    for key, army in armies.items():
        living = _without_empty_regiments(army)
        if living.regiments or living.points:
            by_side.setdefault(army.side, {})[key] = living
    return by_side


def _without_empty_regiments(army: Army) -> Army:
    for regiment in army.regiments.values():
        if regiment.count <= 0:
            living = {name: each for name, each in army.regiments.items() if each.count > 0}
            return replace(army, regiments=living)
    return army
