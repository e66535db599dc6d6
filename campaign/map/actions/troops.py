"""Writing armies. A step changes few of them, so only the rows that differ are written."""

from collections.abc import Mapping

from django.db.models import Max

from campaign.core.models import Campaign
from campaign.map.models import Army, Regiment
from campaign.rules import provinces as rules

MAKE_UP = ("unit", "count", "items")


def store_armies(
    campaign: Campaign, armies: Mapping[str, rules.Army], names: Mapping[str, str] | None = None
) -> None:
    """Make these the armies on the map. `names` are for those that are new."""
    on_map = campaign.armies.filter(on_map=True).order_by()
    ids, moved = {}, dict(armies)
    for pk, key, side, *facts in on_map.values_list(
        "pk", "key", "side__key", "province__key", "hidden", "points"
    ):
        ids[key], army = pk, armies.get(key)
        if army and (army.side, army.at, army.hidden, army.points) == (
            side or rules.NEUTRAL,
            *facts,
        ):
            del moved[key]
    ids |= _place(campaign, moved, names or {})
    on_map.filter(pk__in=[pk for key, pk in ids.items() if key not in armies]).update(on_map=False)
    _store_regiments(
        campaign, {pk: armies[key].regiments if key in armies else {} for key, pk in ids.items()}
    )


def _place(
    campaign: Campaign, armies: Mapping[str, rules.Army], names: Mapping[str, str]
) -> dict[str, int]:
    """Write the armies' rows, and give their ids."""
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
                points=army.points,
            )
        )
    Army.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=["side", "province", "hidden", "points", "on_map"],
    )
    return {row.key: row.pk for row in rows}


def _store_regiments(
    campaign: Campaign, wanted: Mapping[int, Mapping[str, rules.Regiment]]
) -> None:
    """`wanted` is by the id of the army."""
    units = dict(campaign.units.values_list("key", "pk"))
    unwritten = {
        (army, key): (units[regiment.unit], regiment.count, regiment.items)
        for army, regiments in wanted.items()
        for key, regiment in regiments.items()
    }
    stored = Regiment.objects.filter(army__in=wanted).order_by()
    gone = []
    for pk, army, key, *make_up in stored.values_list("pk", "army", "key", *MAKE_UP):
        if (army, key) not in unwritten:
            gone.append(pk)
        elif unwritten[army, key] == tuple(make_up):
            del unwritten[army, key]
    Regiment.objects.filter(pk__in=gone).delete()
    Regiment.objects.bulk_create(
        (
            Regiment(army_id=army, key=key, unit_id=unit, count=count, items=items)
            for (army, key), (unit, count, items) in unwritten.items()
        ),
        update_conflicts=True,
        unique_fields=["army", "key"],
        update_fields=MAKE_UP,
    )
