"""A side's sheet played as far as movement (P5 to P8): the same for the form and the engine."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from functools import cached_property

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.events import Event
from campaign.rules.provinces import checks
from campaign.rules.provinces.checks import Outlook
from campaign.rules.provinces.events import (
    GiftRefused,
    GiftSent,
    OrderRefused,
    Reason,
    Recruited,
    RecruitRefused,
    Regrouped,
    RegroupRefused,
    Shifted,
    ShiftRefused,
)
from campaign.rules.provinces.forces import army_value, has_figures
from campaign.rules.provinces.orders import (
    Gift,
    Order,
    OrderKind,
    Orders,
    Purchase,
    Recruit,
    Shift,
    Transfer,
)
from campaign.rules.provinces.points_events import (
    PointsBought,
    PointsTransferred,
    PurchaseRefused,
    TransferRefused,
)
from campaign.rules.provinces.state import Army, Regiment
from campaign.rules.provinces.views import View
from campaign.rules.provinces.world import World
from campaign.rules.schema import MAX_NUMBER


@dataclass(frozen=True, slots=True)
class Option:
    """A legal order, with the d20 targets that it would roll against.

    `march` is the roll to go unseen, or to stay so if the army is hidden and does not move.
    """

    kind: OrderKind
    target: str | None = None
    march: int | None = None
    stealth: int | None = None
    scouting: int | None = None


def plan(
    world: World, view: View, orders: Orders | None = None, in_play: Container[str] = ()
) -> "Plan":
    """Play a sheet on a side's own view. Only gifts need `in_play`, the sides that are not out."""
    if view.side is None:
        raise RuleError(gettext_noop("Only a side can give orders."))
    own = view.sides[view.side]
    outlook = Outlook(
        world=world,
        side=view.side,
        race=own.race,
        treasury=own.treasury,
        armies={key: army for key, army in view.armies.items() if army.side == view.side},
        owners=view.owners,
        contested=view.contested(),
        closed=frozenset(view.closed),
        pacts=view.pacts,
        in_play=in_play,
    )
    return Plan(outlook, orders or Orders())


class Plan:
    """A side's `treasury` and `armies` just before movement, and its accepted `gifts` and `orders`.

    What was refused is in `refused_gifts`, `refused_recruits` and `refused_shifts` (by place in
    the list), `refused_regroupings` (by regiment) and `refused_orders` (by army). A war in points
    reads `refused_purchases` and `refused_transfers`, by place in the list.
    """

    def __init__(
        self,
        outlook: Outlook,
        sheet: Orders,
        taken_armies: Container[str] = (),
        taken_regiments: Container[str] = (),
    ) -> None:
        self.outlook = outlook
        self.treasury = outlook.treasury
        self.armies = dict(outlook.armies)
        self.orders: dict[str, Order] = {}
        self.events: list[Event] = []
        self.gifts: list[Gift] = []
        self.refused_gifts: dict[int, RuleError] = {}
        self.refused_recruits: dict[int, RuleError] = {}
        self.refused_regroupings: dict[str, RuleError] = {}
        self.refused_shifts: dict[int, RuleError] = {}
        self.refused_purchases: dict[int, RuleError] = {}
        self.refused_transfers: dict[int, RuleError] = {}
        self.refused_orders: dict[str, RuleError] = {}
        self._taken_armies = taken_armies
        self._taken_regiments = taken_regiments

        for index, gift in enumerate(sheet.gifts):
            self._give(index, gift)
        if outlook.world.rules.in_points:
            self._arrange_points(sheet)
        else:
            self._arrange_regiments(sheet)
        self.armies = {key: army for key, army in self.armies.items() if has_figures(army)}
        for army, order in sorted(sheet.armies.items()):
            self._order(army, order)

    def is_pinned(self, army: str) -> bool:
        return self.outlook.is_pinned(self._army(army))

    def may_regroup(self, army: str) -> bool:
        return _passes(self._check_free, self._army(army))

    def recruiting_places(self) -> tuple[str, ...]:
        owned = sorted(filter(self.outlook.owns, self.outlook.owners))
        return tuple(place for place in owned if _passes(self._check_place, place))

    def prices(self) -> dict[str, int]:
        """The unit types that the side may recruit."""
        units = self.outlook.world.units.items()
        return {key: unit.recruiting_price for key, unit in units if unit.race == self.outlook.race}

    def check_order(self, army: str, order: Order) -> None:
        checks.check_order(self.outlook, self._army(army), order)

    def options(self, key: str) -> tuple[Option, ...]:
        """The army's legal orders. An Attack into a home province is offered as the March it is.

        Where no March is on offer, it stays an Attack (P54).
        """
        outlook, army = self.outlook, self._army(key)
        rules, race = outlook.world.rules, outlook.world.race(outlook.race)
        homeward = OrderKind.MARCH if "march" in rules.orders else OrderKind.ATTACK
        unseen = race.march if rules.hidden_marches else None
        staying = unseen if army.hidden and not outlook.is_home(army.at) else None
        scouts = checks.can_send_scouts(outlook.world, army)
        options = [Option(OrderKind.ATTACK, army.at)]
        for target in outlook.world.provinces[army.at].borders:
            if outlook.is_home(target):
                options.append(Option(homeward, target))
            else:
                options.append(Option(OrderKind.MARCH, target, unseen))
                options.append(Option(OrderKind.ATTACK, target))
            if scouts:
                options.append(
                    Option(OrderKind.SCOUT, target, staying, race.stealth, race.scouting)
                )
        legal = (
            o for o in options if _passes(checks.check_target, outlook, army, o.kind, o.target)
        )
        return (Option(OrderKind.HOLD, march=staying), *legal)

    @cached_property
    def _army_of(self) -> dict[str, str]:
        return {name: key for key, army in self.armies.items() for name in army.regiments}

    def _army(self, key: str) -> Army:
        if key not in self.armies:
            raise RuleError(gettext_noop("The side has no such army."))
        return self.armies[key]

    def _home_of(self, regiment: str) -> str:
        """A regiment that was merged away is in no army, though its key stays taken."""
        army = self._army_of.get(regiment)
        if army is None or regiment not in self.armies[army].regiments:
            raise RuleError(gettext_noop("The side has no such regiment."))
        return army

    def _tell(self, kind: Callable[..., Event], rule: str, **fields: object) -> None:
        side = self.outlook.side
        self.events.append(kind(rule=rule, audience=(side,), side=side, **fields))

    def _give(self, index: int, gift: Gift) -> None:
        ceded = [earlier.province for earlier in self.gifts]
        try:
            checks.check_gift(self.outlook, gift, self.treasury, ceded)
        except RuleError as error:
            self.refused_gifts[index] = error
            self._tell(GiftRefused, "P48", gift=gift, reason=Reason.of(error))
            return
        self.treasury -= gift.coins
        self.gifts.append(gift)
        self._tell(GiftSent, "P48", gift=gift)

    def _arrange_points(self, sheet: Orders) -> None:
        for line, purchase in enumerate(sheet.purchases):
            try:
                self._buy(purchase)
            except RuleError as error:
                self.refused_purchases[line], reason = error, Reason.of(error)
                self._tell(PurchaseRefused, "P8", line=line, purchase=purchase, reason=reason)
        for line, transfer in enumerate(sheet.transfers):
            try:
                self._move_points(transfer)
            except RuleError as error:
                self.refused_transfers[line], reason = error, Reason.of(error)
                self._tell(TransferRefused, "P8", line=line, transfer=transfer, reason=reason)

    def _buy(self, purchase: Purchase) -> None:
        self._check_place(purchase.at)
        army = self._with_points(self._receiving(purchase.army, purchase.at), purchase.points)
        self._check_price(purchase.points)
        self.treasury -= purchase.points
        self.armies[purchase.army] = army
        self._tell(PointsBought, "P8", purchase=purchase)

    def _move_points(self, transfer: Transfer) -> None:
        giver = self._army(transfer.from_army)
        taker = self._receiving(transfer.army, giver.at)
        self._check_free(giver)
        self._check_free(taker)
        if transfer.army == transfer.from_army:
            raise RuleError(gettext_noop("Points must go to another army."))
        if transfer.points > giver.points:
            text = gettext_noop("An army of %(has)s cannot part with %(count)s.")
            raise RuleError(text, has=giver.points, count=transfer.points)
        self.armies[transfer.army] = self._with_points(taker, transfer.points)
        self.armies[transfer.from_army] = replace(giver, points=giver.points - transfer.points)
        self._tell(PointsTransferred, "P8", province=giver.at, transfer=transfer)

    def _with_points(self, army: Army, points: int) -> Army:
        if points < 1:
            raise RuleError(gettext_noop("Name at least one point."))
        _check_cap(army.points + points, self.outlook.world.rules.army_value_cap or MAX_NUMBER)
        return replace(army, points=army.points + points)

    def _arrange_regiments(self, sheet: Orders) -> None:
        for index, recruit in enumerate(sheet.recruits):
            try:
                self._recruit(recruit)
            except RuleError as error:
                self.refused_recruits[index] = error
                self._tell(RecruitRefused, "P8", recruit=recruit, reason=Reason.of(error))
        for regiment, army in sorted(sheet.regroup.items()):
            try:
                self._move_regiment(regiment, army)
            except RuleError as error:
                self.refused_regroupings[regiment], reason = error, Reason.of(error)
                self._tell(RegroupRefused, "P8", regiment=regiment, army=army, reason=reason)
        for index, shift in enumerate(sheet.shifts):
            try:
                self._move_figures(shift)
            except RuleError as error:
                self.refused_shifts[index] = error
                self._tell(ShiftRefused, "P8", shift=shift, reason=Reason.of(error))

    def _recruit(self, recruit: Recruit) -> None:
        self._check_place(recruit.at)
        army = self._with_recruits(recruit)
        price = self.outlook.world.units[recruit.unit].recruiting_price * recruit.count
        self._check_price(price)
        self.treasury -= price
        self.armies[recruit.army] = army
        self._army_of[recruit.regiment] = recruit.army
        self._tell(Recruited, "P8", recruit=recruit, paid=price)

    def _check_place(self, province: str) -> None:
        outlook = self.outlook
        if not outlook.owns(province):
            raise RuleError(gettext_noop("A side recruits only in its own provinces."))
        if not outlook.world.provinces[province].fort:
            raise RuleError(gettext_noop("Recruiting needs a fort."))
        if province in outlook.contested:
            raise RuleError(gettext_noop("Nobody can be recruited beside another party's force."))
        checks.check_open(outlook, province)

    def _with_recruits(self, recruit: Recruit) -> Army:
        unit = self.outlook.world.units.get(recruit.unit)
        if unit is None or unit.race != self.outlook.race:
            raise RuleError(gettext_noop("A side recruits only units of its own race."))
        if recruit.count < 1:
            raise RuleError(gettext_noop("Recruit at least one figure."))
        army = self._receiving(recruit.army, recruit.at)
        old = army.regiments.get(recruit.regiment)
        if old is None and (
            recruit.regiment in self._army_of or recruit.regiment in self._taken_regiments
        ):
            raise RuleError(gettext_noop("That regiment is not in this army."))
        old = old or Regiment(recruit.unit, 0)
        if old.unit != recruit.unit:
            raise RuleError(gettext_noop("Recruits can join only a regiment of their own type."))
        return self._joined(army, recruit.regiment, _grown(old, recruit.count))

    def _check_price(self, price: int) -> None:
        if price > self.treasury:
            raise RuleError(
                gettext_noop("The price is %(price)s, and the treasury has only %(treasury)s."),
                price=price,
                treasury=self.treasury,
            )

    def _receiving(self, key: str, province: str) -> Army:
        if key not in self.armies and key not in self._taken_armies:
            return Army(self.outlook.side, province, {})
        army = self._army(key)
        if army.at != province:
            raise RuleError(gettext_noop("That army is in another province."))
        return army

    def _joined(self, army: Army, key: str, regiment: Regiment) -> Army:
        joined = replace(army, regiments=army.regiments | {key: regiment})
        if cap := self.outlook.world.rules.army_value_cap:
            _check_cap(army_value(self.outlook.world, joined), cap)
        return joined

    def _move_regiment(self, key: str, to: str) -> None:
        origin = self._home_of(key)
        giver = self.armies[origin]
        taker = self._receiving(to, giver.at)
        self._check_free(giver)
        self._check_free(taker)
        if to == origin:
            return
        regiment, rest = _detached(giver, key, None)
        self.armies[to] = self._joined(taker, key, regiment)
        self.armies[origin] = rest
        self._army_of[key] = to
        self._tell(
            Regrouped,
            "P8",
            province=giver.at,
            regiment=key,
            unit=regiment.unit,
            count=regiment.count,
            from_army=origin,
            army=to,
        )

    def _move_figures(self, shift: Shift) -> None:
        origin = self._home_of(shift.regiment)
        to = shift.army or self._home_of(shift.into)
        giver = self.armies[origin]
        taker = self._receiving(to, giver.at)
        self._check_free(giver)
        self._check_free(taker)
        leaving, rest = _detached(giver, shift.regiment, shift.count)
        joined = _grown(self._target(shift, taker, leaving.unit), leaving.count, leaving.items)
        if to == origin:  # the army's value is as it was, so the cap has no say
            self.armies[to] = replace(rest, regiments=rest.regiments | {shift.into: joined})
        else:
            self.armies[to] = self._joined(taker, shift.into, joined)
            self.armies[origin] = rest
        self._army_of[shift.into] = to
        self._tell(
            Shifted,
            "P8",
            province=giver.at,
            regiment=shift.regiment,
            into=shift.into,
            unit=leaving.unit,
            count=leaving.count,
            from_army=origin,
            army=to,
            outcome="split" if shift.army else "merged",
        )

    def _target(self, shift: Shift, taker: Army, unit: str) -> Regiment:
        if shift.army:
            if shift.into in self._army_of or shift.into in self._taken_regiments:
                raise RuleError(gettext_noop("The new regiment needs an id of its own."))
            return Regiment(unit, 0)
        if shift.into == shift.regiment or taker.regiments[shift.into].unit != unit:
            raise RuleError(gettext_noop("A regiment merges only with another of its own type."))
        return taker.regiments[shift.into]

    def _check_free(self, army: Army) -> None:
        if army.hidden:
            raise RuleError(gettext_noop("A hidden army cannot regroup."))
        if self.outlook.is_pinned(army):
            raise RuleError(gettext_noop("A pinned army cannot regroup."))

    def _order(self, army: str, order: Order) -> None:
        try:
            self.check_order(army, order)
        except RuleError as error:
            self.refused_orders[army] = error
            self._tell(OrderRefused, "P5", army=army, order=order, reason=Reason.of(error))
        else:
            self.orders[army] = order


def _check_cap(value: int, cap: int) -> None:
    if value > cap:
        text = gettext_noop("The army would be worth %(value)s, and the limit is %(cap)s.")
        raise RuleError(text, value=value, cap=cap)


def _grown(regiment: Regiment, count: int, items: int = 0) -> Regiment:
    if regiment.count + count > checks.MOST_FIGURES:
        raise RuleError(
            gettext_noop("A regiment can number at most %(most)s."), most=checks.MOST_FIGURES
        )
    return Regiment(regiment.unit, regiment.count + count, regiment.items + items)


def _detached(army: Army, key: str, count: int | None) -> tuple[Regiment, Army]:
    """The figures that leave a regiment, and the army without them. Items go with the last."""
    regiment = army.regiments[key]
    if count is None or count == regiment.count:
        rest = {name: other for name, other in army.regiments.items() if name != key}
        return regiment, replace(army, regiments=rest)
    if not 0 < count < regiment.count:
        text = gettext_noop("A regiment of %(has)s cannot part with %(count)s.")
        raise RuleError(text, has=regiment.count, count=count)
    left = replace(regiment, count=regiment.count - count)
    return Regiment(regiment.unit, count), replace(army, regiments=army.regiments | {key: left})


def _passes(check: Callable[..., None], *args: object) -> bool:
    try:
        check(*args)
    except RuleError:
        return False
    return True
