"""What is public about a map and does not change in play, read once for each revision."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any

from django.http import Http404

from campaign.core.models import Campaign
from campaign.map.drawing import Board, Geography, Place, board_file, draw_geography
from campaign.map.models import Army, Atlas, Province, Race, Unit
from campaign.map.models.troops import name_armies
from campaign.rules import provinces as rules
from campaign.rules.terrain import Terrain

MAPS_KEPT = 32


@dataclass(frozen=True)
class MapFacts:
    """Shared between requests, so never change it. Everything is by key."""

    campaign_id: int
    width: float
    height: float
    picture_url: str
    provinces: dict[str, rules.Province]
    races: dict[str, rules.Race]
    units: dict[str, rules.Unit]
    province_names: dict[str, str]
    terrains: dict[str, Terrain]
    notes: dict[str, str]
    race_names: dict[str, str]
    unit_names: dict[str, str]

    def geography(self, picture: str = "") -> Geography:
        """`picture` replaces the address of the club's picture."""
        sea_routes = _links(Province.sea_routes.through, self.campaign_id)
        places = [
            Place(
                key=row.key,
                name=row.name,
                centre=(row.x, row.y),
                rings=[[(x, y) for x, y in ring] for ring in row.shape],
                terrain=Terrain(row.terrain),
                fort=row.fort,
                capital=row.capital,
                borders=(borders := self.provinces[row.key].borders),
                sea_routes=[key for key in sea_routes[row.key] if key in borders],
            )
            for row in Province.objects.filter(campaign=self.campaign_id).order_by("pk")
            if row.key in self.provinces
        ]
        picture = picture or self.picture_url
        return Geography(width=self.width, height=self.height, provinces=places, picture=picture)

    @cached_property
    def board(self) -> Board:
        return draw_geography(self.geography())

    @cached_property
    def board_digest(self) -> str:
        """Names the board's file, which a browser can then keep until the map looks different."""
        return sha256(board_file(self.board)).hexdigest()[:20]


def map_facts_of(campaign: Campaign) -> MapFacts:
    """Raises Atlas.DoesNotExist for a campaign with no map."""
    revision = Atlas.objects.values_list("revision", flat=True).get(campaign=campaign)
    return _read(campaign.pk, revision)


def map_facts_or_404(campaign: Campaign) -> MapFacts:
    try:
        return map_facts_of(campaign)
    except Atlas.DoesNotExist:
        raise Http404 from None


@lru_cache(MAPS_KEPT)
def _read(campaign_id: int, revision: str) -> MapFacts:
    atlas = Atlas.objects.select_related("campaign").get(campaign=campaign_id)
    borders = _links(Province.borders.through, campaign_id)
    provinces = list(Province.objects.filter(campaign=campaign_id).defer("shape").order_by("pk"))
    races = list(Race.objects.filter(campaign=campaign_id))
    units = list(Unit.objects.filter(campaign=campaign_id).select_related("race"))
    picture_url = f"{atlas.campaign.url('map:picture')}?v={atlas.picture_version}"
    return MapFacts(
        campaign_id=campaign_id,
        width=atlas.width,
        height=atlas.height,
        picture_url=picture_url if atlas.picture else "",
        provinces={
            row.key: rules.Province(
                borders=tuple(sorted(borders[row.key])),
                income=row.income,
                fort=row.fort,
                invasion=row.invasion,
                terrain=Terrain(row.terrain),
                score=row.score,
            )
            for row in provinces
        },
        races={
            row.key: rules.Race(
                stealth=row.stealth, scouting=row.scouting, march=row.march, recovery=row.recovery
            )
            for row in races
        },
        units={
            row.key: rules.Unit(
                race=row.race.key if row.race else None,
                kind=rules.UnitKind(row.kind),
                cost=row.cost,
                price=row.price,
            )
            for row in units
        },
        province_names={row.key: row.name for row in provinces},
        terrains={row.key: Terrain(row.terrain) for row in provinces},
        notes={row.key: row.note for row in provinces},
        race_names={row.key: row.name for row in races},
        unit_names={row.key: row.name for row in units},
    )


def _links(through: Any, campaign_id: int) -> dict[str, list[str]]:
    links = defaultdict(list)
    rows = through.objects.filter(from_province__campaign=campaign_id)
    for one, other in rows.values_list("from_province__key", "to_province__key"):
        if one != other:
            links[one].append(other)
    return links


def army_names(campaign: Campaign, keys: Collection[str]) -> dict[str, str]:
    """Ask only for armies that the reader's view or events hold."""
    armies = Army.objects.filter(campaign=campaign, key__in=keys)
    return name_armies(armies.values_list("key", "name", "number"))
