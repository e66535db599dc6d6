"""The steps that all importers share: from named shapes to a finished draft."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import median

import shapely

from campaign.readers import limits
from campaign.readers.maps import coverage, names
from campaign.readers.maps.coverage import Pair, Shape
from campaign.readers.maps.draft import MapDraft, Point, ProvinceDraft, Ring, SideDraft
from campaign.readers.maps.generator.assemble import CAPITAL_INCOME, INCOMES
from campaign.readers.maps.repairs import Repair, Repairs
from campaign.readers.maps.routes import sea_routes
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.terrain import Terrain

Progress = Callable[[float], None]

# Lengths on a map where a typical province is SIZE across.
SIZE = 100
MARGIN = 40
SLACK = 1.5
SHORTEST_BORDER = 4 * SLACK
DETAIL = 1.5
SPECK_AREA = 12
LEAST_RADIUS = 2 * SLACK

_CRUMBS = 0.02  # A shape that others leave a smaller share of is covered.
_LEAST_SPACING = 0.25  # A map that shrank further would lose its small provinces.


@dataclass(frozen=True, kw_only=True)
class Region:
    """`touches` are the positions of the regions that the source shows to be neighbours."""

    name: str
    shape: Shape
    touches: frozenset[int] = frozenset()
    terrain: Terrain = Terrain.PLAINS
    owner: str | None = None
    fort: bool = False
    capital: bool = False
    is_nameless: bool = False


def check_count(provinces: int) -> None:
    if provinces > limits.MAP_PROVINCES:
        raise RuleError(
            gettext_noop("The map has too many provinces: %(count)s (the limit is %(limit)s)."),
            count=provinces,
            limit=limits.MAP_PROVINCES,
        )


def assemble(
    regions: list[Region], sides: dict[str, SideDraft], progress: Progress, repairs: Repairs
) -> MapDraft:
    check_count(len(regions))
    progress(0.3)
    regions, shapes = _tile(regions, repairs)
    regions = _titled(regions, repairs)
    progress(0.6)
    borders = set(coverage.long_borders(shapes, SHORTEST_BORDER))
    borders |= {(one, other) for one, region in enumerate(regions) for other in region.touches}
    progress(0.7)
    shapes = _place(shapes, _spacing_factor(shapes, borders))
    shapes = coverage.simplify(shapes, DETAIL, budget=4000 + 50 * len(shapes))
    progress(0.85)
    routes = sea_routes(shapes, borders)
    _, _, right, bottom = shapely.total_bounds(shapes)
    provinces = _provinces(regions, shapes, borders, routes)
    progress(1.0)
    return MapDraft(
        width=math.ceil(right + MARGIN),
        height=math.ceil(bottom + MARGIN),
        provinces=provinces,
        sides=sides,
    )


def _tile(regions: list[Region], repairs: Repairs) -> tuple[list[Region], list[Shape]]:
    """The regions that have land of their own, and that land, with no gaps or overlaps."""
    visible = _visible(regions, repairs)
    cleaned = coverage.clean(list(visible.values()), SLACK)
    kept: dict[int, Shape] = {}
    for (index, before), shape in zip(visible.items(), cleaned, strict=True):
        if shape.area > _CRUMBS * before.area and coverage.largest_part(shape).area > SLACK**2:
            kept[index] = shape
        else:
            repairs.add(Repair.COVERED, regions[index].name)
    if not kept:
        raise repairs.nothing_left()
    moved = {index: position for position, index in enumerate(kept)}
    return [
        replace(
            region, touches=frozenset(moved[other] for other in region.touches if other in kept)
        )
        for region in (regions[index] for index in kept)
    ], list(kept.values())


def _visible(regions: list[Region], repairs: Repairs) -> dict[int, Shape]:
    """The shapes at the map's scale, by their region's position."""
    shapes = [region.shape for region in regions]
    if any(shape.area for shape in shapes):
        shapes = _place(shapes, SIZE / _typical_size(shapes))
    visible = {}
    for index, (region, whole) in enumerate(zip(regions, shapes, strict=True)):
        if not whole.area:
            repairs.add(Repair.NO_AREA, region.name)
            continue
        shape = coverage.without_specks(whole, SPECK_AREA)
        if not coverage.is_too_small(shape, LEAST_RADIUS):
            visible[index] = shape
        elif region.is_nameless:
            repairs.add(Repair.SPECK, region.name)
        else:
            visible[index] = coverage.enlarged(shape, LEAST_RADIUS)
            repairs.add(Repair.ENLARGED, region.name)
    if not visible:
        raise repairs.nothing_left()
    return visible


def _titled(regions: list[Region], repairs: Repairs) -> list[Region]:
    """Number namesakes from the largest down, and those of about one size in the file's order."""
    order = sorted(range(len(regions)), key=lambda at: -float(f"{regions[at].shape.area:.3g}"))
    distinct = names.distinct_names([regions[at].name for at in order])
    titles = dict(zip(order, distinct, strict=True))
    for at, region in enumerate(regions):
        if not region.name.startswith(titles[at]):
            repairs.add(Repair.RENAMED, titles[at])
    return [replace(region, name=titles[at]) for at, region in enumerate(regions)]


def _typical_size(shapes: list[Shape]) -> float:
    """The median province size, unless that would make the whole map absurdly large."""
    left, top, right, bottom = shapely.total_bounds(shapes)
    least = float(max(right - left, bottom - top)) / 1000
    return max(math.sqrt(median(shape.area for shape in shapes)), least)


def _spacing_factor(shapes: list[Shape], borders: set[Pair]) -> float:
    centres = [coverage.largest_part(shape).centroid for shape in shapes]
    distances = [centres[one].distance(centres[other]) for one, other in borders if one < other]
    return max(SIZE / max(median(distances or [SIZE]), SIZE / 2), _LEAST_SPACING)


def _place(shapes: list[Shape], factor: float) -> list[Shape]:
    corner = shapely.total_bounds(shapes)[:2]
    return [
        coverage.repair(shapely.transform(shape, lambda xy: (xy - corner) * factor + MARGIN))
        for shape in shapes
    ]


def _provinces(
    regions: list[Region], shapes: list[Shape], borders: set[Pair], routes: set[Pair]
) -> dict[str, ProvinceDraft]:
    keys = names.keys_for([region.name for region in regions], "province")
    adjacent, overseas = _links(keys, borders | routes), _links(keys, routes)
    return {
        key: ProvinceDraft(
            name=region.name,
            centre=_centre(shape),
            shape=_rings(shape),
            borders=adjacent[key],
            sea_routes=overseas[key],
            terrain=region.terrain,
            owner=region.owner,
            income=CAPITAL_INCOME if region.capital else INCOMES[region.terrain],
            fort=region.fort,
            capital=region.capital,
        )
        for key, region, shape in zip(keys, regions, shapes, strict=True)
    }


def _links(keys: list[str], pairs: Iterable[Pair]) -> dict[str, tuple[str, ...]]:
    links: dict[str, set[str]] = {key: set() for key in keys}
    for one, other in pairs:
        links[keys[one]].add(keys[other])
        links[keys[other]].add(keys[one])
    return {key: tuple(sorted(linked)) for key, linked in links.items()}


def _centre(shape: Shape) -> Point:
    """A shape's middle if a label has room there, else the point farthest from the edges."""
    main = coverage.largest_part(shape)
    radius = shapely.maximum_inscribed_circle(main)
    middle = main.centroid
    roomy = main.contains(middle) and main.boundary.distance(middle) > 0.75 * radius.length
    x, y = (middle if roomy else radius).coords[0]
    return round(x, 1), round(y, 1)


def _rings(shape: Shape) -> tuple[Ring, ...]:
    rings = (
        tuple((round(x, 1), round(y, 1)) for x, y in ring.coords[:-1])
        for part in coverage.parts(shape)
        for ring in (part.exterior, *part.interiors)
    )
    return tuple(ring for ring in rings if len(set(ring)) >= 3)
