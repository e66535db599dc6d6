"""Puts land, terrain, names and starts together as a draft."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from campaign.readers.maps.draft import MapDraft, ProvinceDraft, Ring, SideDraft
from campaign.readers.maps.generator.climate import assign_terrain
from campaign.readers.maps.generator.land import Land, raise_land
from campaign.readers.maps.generator.mesh import mean, outlines, straight_outlines
from campaign.readers.maps.generator.names import TONGUES, name_places
from campaign.readers.maps.generator.starts import choose_realms
from campaign.rules.terrain import Terrain

MIN_SIZE = 10
MAX_SIZE = 5000
MAX_SIDES = 8

CAPITAL_INCOME = 100
HOME_INCOME = 50
INCOMES = {
    Terrain.RIVER: 70,
    Terrain.PLAINS: 60,
    Terrain.FOREST: 50,
    Terrain.HILLS: 50,
    Terrain.MOUNTAINS: 40,
    Terrain.MARSH: 30,
    Terrain.DESERT: 30,
    Terrain.TUNDRA: 30,
}
_PROVINCES_PER_FORT = 12
_SEA_MARGIN = 55


def generate_map(
    seed: int | str, size: int, sides: Sequence[str] = (), language: str = "en", hexes: bool = False
) -> MapDraft:
    """A connected map of exactly `size` provinces, with a fair start for each key in `sides`.

    The land depends only on the seed, the size and `hexes`, and only names on the language.
    """
    _check(size, sides, language)
    random = Random(f"{seed}/{size}")
    land = raise_land(random, size, hexes=hexes)
    if hexes:
        rings = _crop(straight_outlines(land.mesh, land.borders))
    else:
        rings = _crop(outlines(random, land.mesh, land.borders))
    terrain = assign_terrain(random, land)
    names = name_places(Random(random.random()), terrain, language)
    keys = {cell: f"p{number}" for number, cell in enumerate(rings, 1)}
    provinces = {}
    for cell, ring in rings.items():
        xs, ys = zip(*ring, strict=True)
        x, y = mean([mean(ring), ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)])
        provinces[cell] = ProvinceDraft(
            name=names[cell],
            centre=(round(x), round(y)),
            shape=(ring,),
            borders=tuple(keys[other] for other in land.borders[cell]),
            sea_routes=tuple(keys[other] for other in land.sea_routes[cell]),
            terrain=terrain[cell],
            income=INCOMES[terrain[cell]],
        )
    _settle(random, land, provinces, sides)
    return MapDraft(
        width=max(x for ring in rings.values() for x, _ in ring) + _SEA_MARGIN,
        height=max(y for ring in rings.values() for _, y in ring) + _SEA_MARGIN,
        provinces={keys[cell]: province for cell, province in provinces.items()},
        sides={key: SideDraft(name=key) for key in sides},
    )


def _check(size: int, sides: Sequence[str], language: str) -> None:
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise ValueError(f"A map has {MIN_SIZE} to {MAX_SIZE} provinces, not {size}.")
    if len(sides) > MAX_SIDES:
        raise ValueError(f"A map has starts for at most {MAX_SIDES} sides, not {len(sides)}.")
    if len(set(sides)) < len(sides):
        raise ValueError("Two sides have the same key.")
    if language not in TONGUES:
        raise ValueError(f"There are names in {' and '.join(TONGUES)}, not in {language!r}.")


def _crop(rings: Mapping[int, Ring]) -> dict[int, Ring]:
    left = min(x for ring in rings.values() for x, _ in ring) - _SEA_MARGIN
    top = min(y for ring in rings.values() for _, y in ring) - _SEA_MARGIN
    return {cell: tuple((x - left, y - top) for x, y in ring) for cell, ring in rings.items()}


def _settle(
    random: Random, land: Land, provinces: dict[int, ProvinceDraft], sides: Sequence[str]
) -> None:
    """Hands out the starts, and builds free forts away from the capitals and from each other."""
    crowded: set[int] = set()
    realms = choose_realms(random, land.borders, land.mainland, len(sides))
    for side, (capital, *others) in zip(sides, realms, strict=True):
        provinces[capital] = replace(
            provinces[capital], owner=side, income=CAPITAL_INCOME, fort=True, capital=True
        )
        for cell in others:
            provinces[cell] = replace(provinces[cell], owner=side, income=HOME_INCOME)
        crowded.update([capital, *others, *land.borders[capital]])
    forts = len(provinces) // _PROVINCES_PER_FORT
    for cell in random.sample(sorted(provinces), len(provinces)):
        if forts and cell not in crowded:
            provinces[cell] = replace(provinces[cell], fort=True)
            crowded.update(land.borders[cell])
            forts -= 1
