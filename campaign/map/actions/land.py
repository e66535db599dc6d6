"""Writing a map. Call these under the campaign's lock."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Max

from campaign.core.fields import new_key
from campaign.core.models import Campaign
from campaign.map.layout import SPACING, lay_out
from campaign.map.models import Army, Atlas, Province, Regiment
from campaign.rules import provinces as rules
from campaign.rules.provinces.scenario import MapEntry, ProvinceEntry


def revise(campaign: Campaign) -> None:
    """Drop what is cached of the geography and the lists. `core.editing.edited` does this too."""
    Atlas.objects.filter(campaign=campaign).update(revision=new_key())


def store_map(
    campaign: Campaign, entries: Mapping[str, ProvinceEntry], size: MapEntry | None
) -> None:
    """Replace the campaign's map, and with it all armies. Owners must already be its sides."""
    campaign.provinces.all().delete()
    sea_routes = _pairs((key, entry.sea_routes) for key, entry in entries.items())
    borders = _pairs((key, entry.borders) for key, entry in entries.items())
    centres = {key: entry.centre for key, entry in entries.items() if entry.centre}
    if len(centres) < len(entries):
        neighbours: dict[str, list[str]] = {key: [] for key in entries}
        for one, other in borders:
            neighbours[one].append(other)
        centres, size = lay_out(neighbours), None
    sides = dict(campaign.sides.values_list("key", "pk"))
    provinces = Province.objects.bulk_create(
        Province(
            campaign=campaign,
            key=key,
            name=entry.name or key,
            owner_id=sides[entry.owner] if entry.owner else None,
            x=centres[key][0],
            y=centres[key][1],
            shape=entry.shape,
            **entry.model_dump(include={"terrain", "income", "fort", "capital", "invasion"}),
        )
        for key, entry in entries.items()
    )
    ids = {province.key: province.pk for province in provinces}
    _link(Province.borders.through, ids, borders)
    _link(Province.sea_routes.through, ids, sea_routes)
    width, height = (max((c[axis] for c in centres.values()), default=0) for axis in (0, 1))
    size = size or MapEntry(width=width + SPACING, height=height + SPACING)
    defaults = {**size.model_dump(), "picture": "", "revision": new_key()}
    Atlas.objects.update_or_create(campaign=campaign, defaults=defaults)


def _pairs(links: Iterable[tuple[str, Iterable[str]]]) -> list[tuple[str, str]]:
    one_way = [(key, other) for key, others in links for other in others]
    return sorted({*one_way, *((other, key) for key, other in one_way)})


def _link(through: Any, ids: Mapping[str, int], pairs: Iterable[tuple[str, str]]) -> None:
    through.objects.bulk_create(
        through(from_province_id=ids[one], to_province_id=ids[other]) for one, other in pairs
    )


def store_owners(campaign: Campaign, owners: Mapping[str, str]) -> None:
    """`owners` leaves out unowned provinces."""
    sides = dict(campaign.sides.values_list("key", "pk"))
    changed = [
        Province(pk=pk, owner_id=new)
        for pk, key, old in campaign.provinces.order_by().values_list("pk", "key", "owner")
        if (new := sides.get(owners.get(key, ""))) != old
    ]
    Province.objects.bulk_update(changed, ["owner"])


def store_armies(
    campaign: Campaign, armies: Mapping[str, rules.Army], names: Mapping[str, str] | None = None
) -> None:
    """Make these the armies on the map. `names` are for those that are new."""
    sides = dict(campaign.sides.values_list("key", "pk"))
    provinces = dict(campaign.provinces.order_by().values_list("key", "pk"))
    units = dict(campaign.units.values_list("key", "pk"))
    numbers = dict(campaign.armies.filter(key__in=armies).values_list("key", "number"))
    last = dict(campaign.armies.order_by().values_list("side").annotate(Max("number")))
    rows = []
    for key, army in armies.items():
        side = sides.get(army.side)
        if key not in numbers:
            numbers[key] = last[side] = last.get(side, 0) + 1
        rows.append(
            Army(
                campaign=campaign,
                key=key,
                side_id=side,
                number=numbers[key],
                name=(names or {}).get(key, ""),
                province_id=provinces[army.at],
                hidden=army.hidden,
            )
        )
    Regiment.objects.filter(army__in=campaign.armies.filter(on_map=True)).delete()
    campaign.armies.filter(on_map=True).update(on_map=False)
    Army.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=["side", "province", "hidden", "on_map"],
    )
    Regiment.objects.bulk_create(
        Regiment(army=row, key=key, unit_id=units[r.unit], count=r.count, items=r.items)
        for row in rows
        for key, r in armies[row.key].regiments.items()
    )
