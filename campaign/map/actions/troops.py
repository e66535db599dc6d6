"""Writing armies. A step changes few of them, so only the rows that differ are written."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Max

from campaign.core.models import Campaign
from campaign.map.models import Army, Regiment
from campaign.rules import provinces as rules


class Stored(NamedTuple):
    pk: int
    regiment: rules.Regiment


def store_armies(
    campaign: Campaign, armies: Mapping[str, rules.Army], names: Mapping[str, str] | None = None
) -> None:
    """Make these the armies on the map. `names` are for those that are new."""
    on_map = campaign.armies.filter(on_map=True).order_by()
    ids, moved = {}, dict(armies)
    for pk, key, side, at, hidden in on_map.values_list(
        "pk", "key", "side__key", "province__key", "hidden"
    ):
        ids[key], army = pk, armies.get(key)
        if army and (army.side, army.at, army.hidden) == (side or rules.NEUTRAL, at, hidden):
            del moved[key]
    ids |= _place(campaign, moved, names or {})
    on_map.filter(pk__in=[pk for key, pk in ids.items() if key not in armies]).update(on_map=False)
    _store_regiments(
        campaign, {pk: armies[key].regiments if key in armies else {} for key, pk in ids.items()}
    )


def _place(
    campaign: Campaign, armies: Mapping[str, rules.Army], names: Mapping[str, str]
) -> dict[str, int]:
    """Gives the ids of their rows."""
    sides = dict(campaign.sides.values_list("key", "pk"))
    provinces = dict(campaign.provinces.order_by().values_list("key", "pk"))
    numbers = dict(campaign.armies.filter(key__in=armies).order_by().values_list("key", "number"))
    last = dict(campaign.armies.order_by().values_list("side").annotate(Max("number")))
    rows = []
    for key, army in armies.items():
        side = sides.get(army.side)
        if key not in numbers:
            numbers[key] = last[side] = last.get(side, 0) + 1
        rows.append(
            Army(
                campaign_id=campaign.pk,
                key=key,
                side_id=side,
                number=numbers[key],
                name=names.get(key, ""),
                province_id=provinces[army.at],
                hidden=army.hidden,
            )
        )
    Army.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=["side", "province", "hidden", "on_map"],
    )
    return {row.key: row.pk for row in rows}


def _store_regiments(
    campaign: Campaign, wanted: Mapping[int, Mapping[str, rules.Regiment]]
) -> None:
    """`wanted` is by the id of the army."""
    stored: dict[int, dict[str, Stored]] = defaultdict(dict)
    for pk, army, key, unit, count, items in Regiment.objects.filter(army__in=wanted).values_list(
        "pk", "army", "key", "unit__key", "count", "items"
    ):
        stored[army][key] = Stored(pk, rules.Regiment(unit, count, items))
    units = dict(campaign.units.values_list("key", "pk"))
    stale, rows = [], []
    for army, regiments in wanted.items():
        kept = _still_in_order(stored[army], regiments)
        stale += [row.pk for key, row in stored[army].items() if key not in kept]
        rows += [
            Regiment(army_id=army, key=key, unit_id=units[r.unit], count=r.count, items=r.items)
            for key, r in regiments.items()
            if kept.get(key) != r
        ]
    Regiment.objects.filter(pk__in=stale).delete()
    Regiment.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["army", "key"],
        update_fields=["unit", "count", "items"],
    )


def _still_in_order(
    stored: Mapping[str, Stored], regiments: Mapping[str, rules.Regiment]
) -> dict[str, rules.Regiment]:
    """An army's regiments are read in the order of their rows, and new rows come last."""
    kept = {key: row.regiment for key, row in stored.items() if key in regiments}
    return kept if list(kept) == list(regiments)[: len(kept)] else {}
