"""The steps that all importers share: from named shapes to a finished draft."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median

import shapely

from campaign.readers import limits
from campaign.readers.maps import coverage, names
from campaign.readers.maps.coverage import Pair, Shape
from campaign.readers.maps.draft import MapDraft, Point, ProvinceDraft, Ring, SideDraft
from campaign.readers.maps.generator.assemble import CAPITAL_INCOME, INCOMES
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


def check_count(provinces: int) -> None:
    if provinces > limits.MAP_PROVINCES:
        raise RuleError(
            gettext_noop("The map has too many provinces: %(count)s (the limit is %(limit)s)."),
            count=provinces,
            limit=limits.MAP_PROVINCES,
        )


def assemble(regions: list[Region], sides: dict[str, SideDraft], progress: Progress) -> MapDraft:
    check_count(len(regions))
    progress(0.3)
    shapes = _tile(regions)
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


def _tile(regions: list[Region]) -> list[Shape]:
    shapes = [region.shape for region in regions]
    _check_areas(regions, shapes, gettext_noop("“%(name)s” has no area. Leave it out."))
    shapes = _place(shapes, SIZE / _typical_size(shapes))
    shapes = [coverage.without_specks(shape, SPECK_AREA) for shape in shapes]
    shapes = coverage.clean(shapes, SLACK)
    covered = gettext_noop("“%(name)s” is wholly covered by other shapes. Leave it or them out.")
    _check_areas(regions, shapes, covered)
    return shapes


def _check_areas(regions: list[Region], shapes: list[Shape], refusal: str) -> None:
    for region, shape in zip(regions, shapes, strict=True):
        if not shape.area:
            raise RuleError(refusal, name=region.name)


def _typical_size(shapes: list[Shape]) -> float:
    """The median province size, unless that would make the whole map absurdly large."""
    left, top, right, bottom = shapely.total_bounds(shapes)
    least = float(max(right - left, bottom - top)) / 1000
    return max(math.sqrt(median(shape.area for shape in shapes)), least)


def _spacing_factor(shapes: list[Shape], borders: set[Pair]) -> float:
    centres = [coverage.largest_part(shape).centroid for shape in shapes]
    distances = [centres[one].distance(centres[other]) for one, other in borders if one < other]
    return SIZE / max(median(distances or [SIZE]), SIZE / 2)


def _place(shapes: list[Shape], factor: float) -> list[Shape]:
    corner = shapely.total_bounds(shapes)[:2]
    return [
        coverage.repair(shapely.transform(shape, lambda xy: (xy - corner) * factor + MARGIN))
        for shape in shapes
    ]


def _provinces(
    regions: list[Region], shapes: list[Shape], borders: set[Pair], routes: set[Pair]
) -> dict[str, ProvinceDraft]:
    titles = names.distinct_names([region.name for region in regions])
    keys = names.keys_for(titles, "province")
    adjacent, overseas = _links(keys, borders | routes), _links(keys, routes)
    return {
        key: ProvinceDraft(
            name=title,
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
        for key, title, region, shape in zip(keys, titles, regions, shapes, strict=True)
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
