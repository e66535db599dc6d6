"""A player for unmanned sides. It knows only the side's view, and decides by its dice."""

from collections import Counter, deque
from collections.abc import Collection
from dataclasses import replace
from math import ceil

from campaign.rules.dice import Dice
from campaign.rules.provinces.checks import SCOUTS_LEAST, SCOUTS_MOST
from campaign.rules.provinces.forces import STRENGTH_TO_HOLD, army_value, holding_strength, muster
from campaign.rules.provinces.house_rules import UnitKind
from campaign.rules.provinces.orders import (
    HOLD,
    Order,
    OrderKind,
    Orders,
    Purchase,
    Recruit,
    Transfer,
)
from campaign.rules.provinces.planning import Plan, plan
from campaign.rules.provinces.relations import PactKind
from campaign.rules.provinces.state import Army, new_key
from campaign.rules.provinces.views import View
from campaign.rules.provinces.world import World
from campaign.rules.schema import MAX_NUMBER

MOST_REGIMENTS = 6
FULL_ARMY = 600
FRESH_FOR_TURNS = 2
# Targets for a d20.
SCOUTS_FIRST = 6
SLIPS_PAST = 3
DARES = 4


def bot_orders(world: World, view: View, dice: Dice, spared: Collection[str] = ()) -> Orders:
    """A sheet of which nothing is refused, for the side whose view it is.

    It leaves alone the `spared` sides, with whom it has signed a pact that does not bind yet.
    """
    return _Bot(world, view, dice, spared).sheet()


def bot_accepts(
    world: World, view: View, other: str, kind: PactKind, in_play: Collection[str]
) -> bool:
    """Whether the side signs what `other` offers.

    It keeps somebody to fight, and gives up no alliance for a truce. It wants peace when another
    foe is at its border, and a truce also with a side that seems no weaker than itself.
    """
    if pact := view.pact(view.side, other):
        return kind == PactKind.ALLIANCE or pact.kind == PactKind.TRUCE
    foes = {side for side in in_play if side != other and view.hostile(view.side, side)}
    if not foes:
        return False
    own = [province for province, owner in view.owners.items() if owner == view.side]
    near = {view.owners.get(there) for here in own for there in world.provinces[here].borders}
    near.update(*view.forces.values())
    held = Counter([*view.owners.values(), *(seen.owner for seen in view.last_seen.values())])
    is_pressed, is_apart = bool(foes & near), other not in near
    return is_pressed or (kind == PactKind.TRUCE and (is_apart or held[other] >= len(own)))


class _Bot:
    def __init__(self, world: World, view: View, dice: Dice, spared: Collection[str]) -> None:
        self.world = world
        self.view = view
        self.dice = dice
        self.name = f"bot.{view.side}.{view.turn}"
        self.contested = view.contested()
        self.off_limits = {
            province
            for province, owner in (view.owners.items() if spared else ())
            if any(party in spared for party in (owner, *view.forces.get(province, ())))
        }
        self.distance = self._distances()
        self.claimed: set[str] = set()
        costs = [unit.cost for unit in world.units.values() if unit.kind == UnitKind.WARRIOR]
        self.figure_cost = sum(costs) / len(costs) if costs and not world.rules.in_points else 1
        self.walk = OrderKind.MARCH if "march" in world.rules.orders else OrderKind.ATTACK

    def sheet(self) -> Orders:
        start = plan(self.world, self.view)
        if self.world.rules.in_points:
            return self._sheet_in_points(start)
        sheet = Orders(recruits=self._recruits(start), regroup=self._merges(start))
        ready = plan(self.world, self.view, sheet)
        return Orders(
            recruits=tuple(
                recruit
                for index, recruit in enumerate(sheet.recruits)
                if index not in ready.refused_recruits
            ),
            regroup={k: v for k, v in sheet.regroup.items() if k not in ready.refused_regroupings},
            armies={key: self._order(ready, key) for key in sorted(ready.armies)},
        )

    def _sheet_in_points(self, start: Plan) -> Orders:
        sheet = Orders(purchases=self._points_to_buy(start))
        sheet = replace(sheet, transfers=self._gathering(plan(self.world, self.view, sheet)))
        ready = plan(self.world, self.view, sheet)
        return replace(sheet, armies={key: self._order(ready, key) for key in sorted(ready.armies)})

    def _points_to_buy(self, start: Plan) -> tuple[Purchase, ...]:
        """Fill up an army in the fort nearest the front, or save up for a new one."""
        at = min(start.recruiting_places(), key=self._steps, default=None)
        if at is None:
            return ()
        cap = self.world.rules.army_value_cap or MAX_NUMBER
        here = (
            k for k, army in sorted(start.armies.items()) if army.at == at and army.points < cap
        )
        army = next(here, None)
        points = min(start.treasury, cap - (start.armies[army].points if army else 0))
        if points < (1 if army else min(cap, FULL_ARMY if start.armies else 1)):
            return ()
        return (Purchase(at=at, army=army or new_key(self.name, "army"), points=points),)

    def _gathering(self, bought: Plan) -> tuple[Transfer, ...]:
        """The transfers that join each small army to another in its province."""
        cap = self.world.rules.army_value_cap or MAX_NUMBER
        hosts: dict[str, tuple[str, int]] = {}
        transfers = []
        for key, army in sorted(bought.armies.items(), key=lambda each: (-each[1].points, each[0])):
            if not bought.may_regroup(key):
                continue
            host, points = hosts.setdefault(army.at, (key, army.points))
            if host != key and army.points < FULL_ARMY and points + army.points <= cap:
                transfers.append(Transfer(from_army=key, army=host, points=army.points))
                hosts[army.at] = host, points + army.points
        return tuple(transfers)

    def _chance(self, what: str, target: int) -> bool:
        return self.dice.roll(f"{self.name}.{what}", target=target).succeeded

    def _is_goal(self, province: str) -> bool:
        view = self.view
        return view.hostile(view.side, view.owners.get(province)) or province in self.contested

    def _distances(self) -> dict[str, int]:
        """Steps from each province in sight to the nearest one worth attacking."""
        view = self.view
        passable = {
            province
            for province, owner in view.owners.items()
            if view.hostile(view.side, owner) or view.allied(view.side, owner)
        } - set(view.closed)
        distance = dict.fromkeys(sorted(filter(self._is_goal, passable)), 0)
        queue = deque(distance)
        while queue:
            here = queue.popleft()
            for there in self.world.provinces[here].borders:
                if there in passable and there not in distance:
                    distance[there] = distance[here] + 1
                    queue.append(there)
        return distance

    def _steps(self, province: str) -> int:
        return self.distance.get(province, len(self.world.provinces))

    def _recruits(self, start: Plan) -> tuple[Recruit, ...]:
        """Spend the treasury in the fort nearest the front: mostly on warriors."""
        places = start.recruiting_places()
        if not places or start.treasury < STRENGTH_TO_HOLD:
            return ()
        at = min(places, key=self._steps)
        here = (key for key, army in sorted(start.armies.items()) if army.at == at)
        army = next((key for key in here if self._has_room(start.armies[key])), None)
        regiments = start.armies[army].regiments if army else {}
        budget = start.treasury
        if cap := self.world.rules.army_value_cap:
            budget = min(budget, cap - (army_value(self.world, start.armies[army]) if army else 0))
        recruits = []
        for unit, count in self._purchases(start.prices(), budget):
            same = (key for key, regiment in sorted(regiments.items()) if regiment.unit == unit)
            recruits.append(
                Recruit(
                    at=at,
                    army=army or new_key(self.name, "army"),
                    regiment=next(same, new_key(self.name, "regiment", unit)),
                    unit=unit,
                    count=count,
                )
            )
        return tuple(recruits)

    def _purchases(self, prices: dict[str, int], budget: int) -> list[tuple[str, int]]:
        warriors = sorted(key for key in prices if self.world.units[key].kind == UnitKind.WARRIOR)
        others = sorted(key for key in prices if key not in warriors and prices[key] * 2 <= budget)
        purchases = []
        if others and (not warriors or self._chance("champion", 7)):
            champion = self.dice.pick(f"{self.name}.which_champion", others)
            purchases.append((champion, 1))
            budget -= prices[champion]
        if affordable := [key for key in warriors if 0 < prices[key] <= budget]:
            warrior = self.dice.pick(f"{self.name}.warriors", affordable)
            purchases.append((warrior, budget // prices[warrior]))
        return purchases

    def _has_room(self, army: Army) -> bool:
        full = min(FULL_ARMY, (self.world.rules.army_value_cap or 2 * FULL_ARMY) // 2)
        return len(army.regiments) < MOST_REGIMENTS and army_value(self.world, army) < full

    def _merges(self, start: Plan) -> dict[str, str]:
        """The regrouping that joins small armies which stand in one province."""
        hosts: dict[str, str] = {}
        regroup = {}
        for key, army in sorted(start.armies.items()):
            if start.may_regroup(key) and self._has_room(army):
                host = hosts.setdefault(army.at, key)
                if host != key:
                    regroup.update(dict.fromkeys(army.regiments, host))
                    del hosts[army.at]
        return regroup

    def _order(self, ready: Plan, key: str) -> Order:
        army = ready.armies[key]
        options = [option for option in ready.options(key) if option.target not in self.off_limits]
        aims = [o.target for o in options if o.kind == OrderKind.ATTACK and o.target]
        attacks = [target for target in aims if not ready.outlook.is_home(target)]
        marches = [o.target for o in options if o.kind == OrderKind.MARCH and o.target]
        marches += [target for target in aims if target not in attacks]
        if army.at in attacks and self._can_take(key, army, army.at):
            return Order(OrderKind.ATTACK, army.at)
        intruded = [t for t in marches if t not in attacks and t in self.contested]
        if intruded:
            return Order(self.walk, intruded[0])
        targets = [t for t in attacks if t != army.at and self._can_take(key, army, t)]
        if targets:
            return self._advance(key, army, max(targets, key=lambda t: self._appeal(key, army, t)))
        home = [target for target in marches if target not in attacks]
        step = min(home, key=self._steps, default=None)
        if step and (army.at in attacks or self._steps(step) < self._steps(army.at)):
            return Order(self.walk, step)
        return HOLD

    def _can_take(self, key: str, army: Army, province: str) -> bool:
        marked = self.world.provinces[province].invasion and self.view.owners.get(province)
        strength = holding_strength(muster(self.world, {key: army}, [key], {}).values())
        return strength >= (STRENGTH_TO_HOLD if marked else 1)

    def _threat(self, province: str) -> float | None:
        """The value that scouts lately saw there, guessed from the headcount."""
        report = self.view.scouted.get(province)
        if report is None or self.view.turn - report.turn > FRESH_FOR_TURNS:
            return None
        return (report.headcount or 0) * self.figure_cost

    def _appeal(self, key: str, army: Army, target: str) -> float:
        province = self.world.provinces[target]
        too_strong = (self._threat(target) or 0) > army_value(self.world, army)
        return (
            self.dice.roll(f"{self.name}.{key}.{target}", sides=6).value
            + 4 * province.fort
            + 3 * (self.view.owners.get(target) is None)
            - 5 * (target in self.claimed)
            - 10 * too_strong
        )

    def _advance(self, key: str, army: Army, target: str) -> Order:
        rules, threat = self.world.rules, self._threat(target)
        may_look = threat is None and "scout" in rules.orders
        looks_first = may_look and self._chance(f"{key}.scout", SCOUTS_FIRST)
        if looks_first and ((scouts := self._scouts(army)) or rules.in_points):
            return Order(OrderKind.SCOUT, target, scouts)
        order = Order(OrderKind.ATTACK, target)
        if (threat or 0) > army_value(self.world, army) and not self._chance(f"{key}.dare", DARES):
            return HOLD
        self.claimed.add(target)
        may_slip = rules.hidden_marches and "march" in rules.orders
        if may_slip and self.view.owners.get(target) and self._chance(f"{key}.slip", SLIPS_PAST):
            return replace(order, kind=OrderKind.MARCH)
        return order

    def _scouts(self, army: Army) -> dict[str, int]:
        for key, regiment in sorted(army.regiments.items()):
            unit = self.world.units[regiment.unit]
            if unit.kind == UnitKind.WARRIOR and 0 < unit.cost <= SCOUTS_MOST:
                count = ceil(SCOUTS_LEAST / unit.cost)
                if count < regiment.count:
                    return {key: count}
        return {}
