"""What the history's pages need of a province war: figures, and orders and amendments in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.core.rulesets import Change, Figures, SlotWording
from campaign.core.sides import sides_of
from campaign.map.facts import MapFacts, army_names, map_facts_of
from campaign.provinces.orders.wording import ORDER_NAMES, purchase_text, transfer_text
from campaign.provinces.pacts import gift_text
from campaign.rules import provinces as rules
from campaign.rules.adjusting import Adjustment
from campaign.ui.numbers import signed


def figures_of(map_facts: MapFacts, view: Mapping[str, Any]) -> Figures:
    """Count from the stored JSON, since loading every side's view would slow a large turn."""
    remembered = (sighting["owner"] for sighting in view["last_seen"].values())
    provinces = Counter(filter(None, [*view["owners"].values(), *remembered]))
    strength = dict.fromkeys(view["sides"], 0)
    for army in view["armies"].values():
        if army["side"] in strength:
            strength[army["side"]] += army.get("points", 0) + sum(
                map_facts.units[regiment["unit"]].cost * regiment["count"] + regiment["items"]
                for regiment in army["regiments"].values()
            )
    return {"provinces": dict.fromkeys(strength, 0) | provinces, "strength": strength}


def changes_in_words(campaign: Campaign, adjustments: Sequence[Adjustment]) -> list[Change]:
    map_facts = map_facts_of(campaign)
    slots = [slot for adjustment in adjustments for slot in adjustment.slots.values()]
    armies = army_names(campaign, {str(slot.value) for slot in slots if slot.kind == "army"})
    sides = dict(campaign.sides.values_list("key", "name")) | {rules.NEUTRAL: _("Neutrals")}
    wording: SlotWording = {
        "side": lambda key: (sides.get(key) or key) if key else _("nobody"),
        "army": lambda key: armies.get(key) or _("a new army"),
        "unit": lambda key: map_facts.unit_names.get(key) or key,
        "province": lambda key: map_facts.province_names.get(key) or key,
        "signed": signed,
    }
    return [Change.of(adjustment, wording) for adjustment in adjustments]


def orders_in_words(campaign: Campaign, sheets: Mapping[str, rules.Orders]) -> dict[str, list[str]]:
    map_facts = map_facts_of(campaign)
    keys = {key for sheet in sheets.values() for key in (*sheet.armies, *sheet.regroup.values())}
    for sheet in sheets.values():
        keys.update(purchase.army for purchase in sheet.purchases)
        keys.update(key for each in sheet.transfers for key in (each.from_army, each.army))
    armies = army_names(campaign, keys)
    sides = sides_of(campaign) if any(sheet.gifts for sheet in sheets.values()) else {}
    return {
        side: [
            *(gift_text(gift, sides, map_facts.province_names) for gift in sheet.gifts),
            *_sheet_in_words(sheet, map_facts, armies),
        ]
        for side, sheet in sheets.items()
    }


def _sheet_in_words(
    sheet: rules.Orders, map_facts: MapFacts, armies: Mapping[str, str]
) -> Iterator[str]:
    places = map_facts.province_names
    for recruit in sheet.recruits:
        yield _("%(province)s: recruit %(unit)s × %(count)s") % {
            "province": places.get(recruit.at, recruit.at),
            "unit": map_facts.unit_names.get(recruit.unit, recruit.unit),
            "count": recruit.count,
        }
    for bought in sheet.purchases:
        yield purchase_text(bought, armies.get(bought.army, "?"), places.get(bought.at, "?"))
    for moved in sheet.transfers:
        yield transfer_text(moved, armies)
    for army, count in Counter(sheet.regroup.values()).items():
        yield _("%(army)s: regiments taken from other armies: %(count)s") % {
            "army": armies.get(army, army),
            "count": count,
        }
    if sheet.shifts:
        yield _("Regiments split or merged: %(count)s.") % {"count": len(sheet.shifts)}
    for army, order in sheet.armies.items():
        aim = f" → {places.get(order.target, order.target)}" if order.target else ""
        yield f"{armies.get(army, army)}: {ORDER_NAMES[order.kind]}{aim}"
