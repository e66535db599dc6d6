"""Whether an army may be given an order (P5 to P7, P14, P45), from what its side knows."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.house_rules import UnitKind
from campaign.rules.provinces.orders import Gift, Order, OrderKind
from campaign.rules.provinces.relations import Pact, PactKind, Relations
from campaign.rules.provinces.state import Army
from campaign.rules.provinces.world import World

SCOUTS_LEAST = 30
SCOUTS_MOST = 100
# In one regiment. Each of the fallen has a die of his own, so the number must be bounded.
MOST_FIGURES = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook(Relations):
    """All that a side's sheet is checked against.

    `contested` is where a hostile party has a force, and `in_play` the sides that are not out.
    """

    world: World
    side: str
    race: str
    treasury: int
    armies: Mapping[str, Army]
    owners: Mapping[str, str | None]
    contested: Container[str]
    closed: Container[str]
    pacts: tuple[Pact, ...]
    in_play: Container[str]

    def owns(self, province: str) -> bool:
        return self.owners.get(province) == self.side

    def is_home(self, province: str) -> bool:
        """Whether the province is the side's own, or an ally's."""
        return self.allied(self.side, self.owners.get(province))

    def is_pinned(self, army: Army) -> bool:
        return not army.hidden and (army.at in self.contested or army.at in self.closed)


def check_order(outlook: Outlook, army: Army, order: Order) -> None:
    if order.kind == OrderKind.HOLD:
        return
    check_target(outlook, army, order.kind, order.target)
    if order.kind == OrderKind.SCOUT and not outlook.world.rules.in_points:
        _check_scouts(outlook.world, army, order.scouts)


def check_target(outlook: Outlook, army: Army, kind: OrderKind, target: str | None) -> None:
    if kind not in outlook.world.rules.orders:
        raise RuleError(gettext_noop("That order is not on offer in this campaign."))
    if outlook.is_pinned(army):
        raise RuleError(gettext_noop("The army is pinned and may only Hold."))
    if target is None:
        raise RuleError(gettext_noop("The order must name a province."))
    if target == army.at and kind == OrderKind.ATTACK:
        if outlook.owns(target):
            raise RuleError(gettext_noop("The army already stands in its side's own province."))
        if outlook.is_home(target):
            raise RuleError(gettext_noop("An ally's province cannot be attacked."))
    elif target not in outlook.world.provinces[army.at].borders:
        raise RuleError(gettext_noop("That province is not adjacent to the army's."))
    check_open(outlook, target)
    _check_truce(outlook, army, kind, target)


def _check_truce(outlook: Outlook, army: Army, kind: OrderKind, target: str) -> None:
    owner = outlook.owners.get(target)
    pact = outlook.pact(outlook.side, owner)
    if pact is None or pact.kind != PactKind.TRUCE:
        return
    if outlook.owners.get(army.at) != owner:
        raise RuleError(gettext_noop("A truce keeps your armies and scouts out of that land."))
    if kind != OrderKind.MARCH:
        raise RuleError(gettext_noop("Under a truce, an army may only March through that land."))


def check_gift(outlook: Outlook, gift: Gift, treasury: int, ceded: Container[str | None]) -> None:
    """P48. `treasury` and `ceded` are as the sheet's earlier gifts have left them."""
    if not outlook.world.rules.pacts:
        raise RuleError(gettext_noop("Gifts are turned off in this campaign."))
    if gift.to == outlook.side or not all(s in outlook.in_play for s in (outlook.side, gift.to)):
        raise RuleError(gettext_noop("A gift goes to another side, and neither may be out."))
    if gift.coins < 0 or bool(gift.coins) == bool(gift.province):
        raise RuleError(gettext_noop("A gift is either some coins or one province."))
    if gift.coins > treasury:
        raise RuleError(
            gettext_noop("The gift is %(coins)s, and the treasury has only %(treasury)s."),
            coins=gift.coins,
            treasury=treasury,
        )
    if not gift.province:
        return
    if not outlook.owns(gift.province):
        raise RuleError(gettext_noop("A side can cede only its own provinces."))
    if outlook.hostile(outlook.side, gift.to):
        raise RuleError(gettext_noop("Land is ceded only under a truce or an alliance."))
    if gift.province in ceded:
        raise RuleError(gettext_noop("That province is being ceded already."))


def check_open(outlook: Outlook, province: str) -> None:
    if province in outlook.closed:
        raise RuleError(gettext_noop("That province is closed until the fighting there is over."))


def can_send_scouts(world: World, army: Army) -> bool:
    """Whether any choice of the army's warriors makes a legal detachment."""
    if world.rules.in_points:
        return True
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
