"""Whether an army may be given an order (P5 to P7, P14), from what its side knows."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.house_rules import UnitKind
from campaign.rules.provinces.orders import Order, OrderKind
from campaign.rules.provinces.state import Army
from campaign.rules.provinces.world import World

SCOUTS_LEAST = 30
SCOUTS_MOST = 100
# In one regiment. Each of the fallen has a die of his own, so the number must be bounded.
MOST_FIGURES = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook:
    """All that a side's sheet is checked against. `contested` is where others have a force."""

    world: World
    side: str
    race: str
    treasury: int
    armies: Mapping[str, Army]
    owners: Mapping[str, str | None]
    contested: Container[str]
    closed: Container[str]

    def owns(self, province: str) -> bool:
        return self.owners.get(province) == self.side

    def is_pinned(self, army: Army) -> bool:
        return not army.hidden and (army.at in self.contested or army.at in self.closed)


def check_order(outlook: Outlook, army: Army, order: Order) -> None:
    if order.kind == OrderKind.HOLD:
        return
    check_target(outlook, army, order.kind, order.target)
    if order.kind == OrderKind.SCOUT:
        _check_scouts(outlook.world, army, order.scouts)


def check_target(outlook: Outlook, army: Army, kind: OrderKind, target: str | None) -> None:
    if outlook.is_pinned(army):
        raise RuleError(gettext_noop("The army is pinned and may only Hold."))
    if target is None:
        raise RuleError(gettext_noop("The order must name a province."))
    if target == army.at and kind == OrderKind.ATTACK:
        if outlook.owns(target):
            raise RuleError(gettext_noop("The army already stands in its side's own province."))
    elif target not in outlook.world.provinces[army.at].borders:
        raise RuleError(gettext_noop("That province is not adjacent to the army's."))
    check_open(outlook, target)


def check_open(outlook: Outlook, province: str) -> None:
    if province in outlook.closed:
        raise RuleError(gettext_noop("That province is closed until the fighting there is over."))


def can_send_scouts(world: World, army: Army) -> bool:
    """Whether any choice of the army's warriors makes a legal detachment."""
    spare = sum(regiment.count for regiment in army.regiments.values()) - 1
    fewest = {0: 0}  # by cost, the fewest figures that make it up
    for regiment in army.regiments.values():
        unit = world.units[regiment.unit]
        if unit.kind != UnitKind.WARRIOR or unit.cost < 1:
            continue
        for cost, figures in list(fewest.items()):
            for more in range(1, min(regiment.count, (SCOUTS_MOST - cost) // unit.cost) + 1):
                total = cost + more * unit.cost
                fewest[total] = min(figures + more, fewest.get(total, figures + more))
    return any(cost >= SCOUTS_LEAST and figures <= spare for cost, figures in fewest.items())


def _check_scouts(world: World, army: Army, scouts: Mapping[str, int]) -> None:
    cost = 0
    for key, count in sorted(scouts.items()):
        regiment = army.regiments.get(key)
        if regiment is None:
            raise RuleError(gettext_noop("Scouts must come from the army's own regiments."))
        if not 0 <= count <= regiment.count:
            raise RuleError(
                gettext_noop("A regiment of %(count)s cannot send %(sent)s as scouts."),
                count=regiment.count,
                sent=count,
            )
        unit = world.units[regiment.unit]
        if count and unit.kind != UnitKind.WARRIOR:
            raise RuleError(gettext_noop("Only warriors can scout, not heroes or monsters."))
        cost += unit.cost * count
    if not SCOUTS_LEAST <= cost <= SCOUTS_MOST:
        raise RuleError(
            gettext_noop("Scouts must cost from %(least)s to %(most)s coins, not %(cost)s."),
            least=SCOUTS_LEAST,
            most=SCOUTS_MOST,
            cost=cost,
        )
    if sum(scouts.values()) >= sum(regiment.count for regiment in army.regiments.values()):
        raise RuleError(gettext_noop("At least one figure must stay behind."))
