"""Writing provinces, borders and owners."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import BigIntegerField, Case, When
from django.db.models.functions import Cast

from campaign.core.fields import new_key
from campaign.core.models import Campaign
from campaign.map.layout import SPACING, lay_out
from campaign.map.models import Atlas, Province
from campaign.readers.maps.draft import MapDraft
from campaign.rules import codec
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
            **entry.model_dump(
                include={"terrain", "income", "fort", "capital", "invasion", "score", "note"}
            ),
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


def store_draft(campaign: Campaign, draft: MapDraft) -> None:
    """As `store_map`, for a map that was generated or read from a file."""
    entries = {
        key: ProvinceEntry.model_validate(codec.dump(province))
        for key, province in draft.provinces.items()
    }
    store_map(campaign, entries, MapEntry(width=draft.width, height=draft.height))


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
    gains: dict[int | None, list[int]] = defaultdict(list)
    for pk, key, old in campaign.provinces.order_by().values_list("pk", "key", "owner"):
        if (new := sides.get(owners.get(key, ""))) != old:
            gains[new].append(pk)
    owner = Case(*(When(pk__in=gained, then=side) for side, gained in gains.items() if side))
    changed = Province.objects.filter(pk__in=[pk for gained in gains.values() for pk in gained])
    changed.update(owner=Cast(owner, BigIntegerField()))
