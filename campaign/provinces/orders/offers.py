"""What an army may be told to do, as the engine's own check has it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext as _

from campaign.core.refusals import explain
from campaign.provinces.orders.draft import Draft
from campaign.provinces.orders.wording import ORDER_ICONS, ORDER_NAMES
from campaign.provinces.province_details import ProvinceDetails, details_of
from campaign.provinces.sight import Troops
from campaign.rules import provinces as rules
from campaign.rules.errors import RuleError
from campaign.rules.provinces import OrderKind
from campaign.rules.provinces.checks import check_target

_PERCENT_PER_FACE = 5


@dataclass(frozen=True, kw_only=True)
class Offer:
    """Chances are in percent: that the army goes `unseen`, and that its scouts pass each roll."""

    kind: OrderKind
    target: str
    label: str
    icon: str
    is_given: bool
    unseen: int | None
    stealth: int | None
    scouting: int | None


@dataclass(frozen=True)
class Destination:
    province: ProvinceDetails
    offers: list[Offer]


def offers_for(draft: Draft, army: str) -> list[Offer]:
    """The army's legal orders, with Hold first."""
    given = draft.plan.orders.get(army)
    return [
        Offer(
            kind=option.kind,
            target=option.target or "",
            label=str(ORDER_NAMES[option.kind]),
            icon=ORDER_ICONS[option.kind],
            is_given=bool(given and (given.kind, given.target) == (option.kind, option.target)),
            unseen=_percent(option.march),
            stealth=_percent(option.stealth),
            scouting=_percent(option.scouting),
        )
        for option in draft.plan.options(army)
    ]


def destinations(draft: Draft, offers: list[Offer]) -> list[Destination]:
    """The offers by province. Attack comes first, so that March and Scout stand in columns."""
    offers = sorted(offers, key=lambda offer: offer.kind != OrderKind.ATTACK)
    targets = sorted({offer.target for offer in offers if offer.target}, key=draft.sight.place)
    return [
        Destination(
            details_of(draft.sight, key), [offer for offer in offers if offer.target == key]
        )
        for key in targets
    ]


def barred(draft: Draft, army: str) -> list[tuple[str, str]]:
    """The provinces in reach that a pact or a closure keeps an order from, each with why."""
    plan, view, at = draft.plan, draft.sight.view, draft.plan.armies[army].at
    if plan.is_pinned(army):
        return []
    reasons = []
    for target in (at, *draft.sight.world.provinces[at].borders):
        owner = view.owners.get(target)
        if target not in view.closed and not view.pact(view.side, owner):
            continue
        try:
            check_target(plan.outlook, plan.armies[army], OrderKind.ATTACK, target)
        except RuleError as error:
            reasons.append((draft.sight.place(target), explain(error)))
        else:
            text = _("Ally's land: your armies march in freely, and take nothing.")
            reasons.append((draft.sight.place(target), text))
    return sorted(reasons)


def _percent(target: int | None) -> int | None:
    return None if target is None else target * _PERCENT_PER_FACE


def warriors_of(draft: Draft, army: str) -> tuple[Troops, ...]:
    units, regiments = draft.sight.world.units, draft.plan.armies[army].regiments.items()
    return draft.sight.troops(
        (key, r) for key, r in regiments if units[r.unit].kind == rules.UnitKind.WARRIOR
    )


def namesakes(draft: Draft, army: str) -> tuple[Troops, ...]:
    """The army's regiments that have another of their type to merge with."""
    regiments = draft.plan.armies[army].regiments
    of_type = Counter(regiment.unit for regiment in regiments.values())
    return draft.sight.troops((key, r) for key, r in regiments.items() if of_type[r.unit] > 1)


def suggested_scouts(draft: Draft, army: str, target: str) -> dict[str, int]:
    """The scouts chosen before, or else the cheapest legal party from a single regiment."""
    given = draft.plan.orders.get(army)
    if given and given.scouts:
        return given.scouts
    parties = [(t, ceil(rules.SCOUTS_LEAST / t.cost)) for t in warriors_of(draft, army) if t.cost]
    for troops, figures in sorted(parties, key=lambda party: party[0].cost * party[1]):
        scouts = {troops.key: figures}
        with suppress(RuleError):
            draft.plan.check_order(army, rules.Order(OrderKind.SCOUT, target, scouts))
            return scouts
    return {}
