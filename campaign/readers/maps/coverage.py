"""Shapes that tile a map: repairing them, finding who borders whom, and thinning them."""

import math
from collections.abc import Iterator, Sequence

import shapely
from shapely import MultiPolygon, Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from campaign.readers import limits
from campaign.readers.maps.features import Points
from campaign.rules.errors import RuleError, gettext_noop

Shape = MultiPolygon
Pair = tuple[int, int]


def parts(geometry: BaseGeometry) -> list[Polygon]:
    if isinstance(geometry, Polygon):
        return [] if geometry.is_empty else [geometry]
    return [part for member in getattr(geometry, "geoms", ()) for part in parts(member)]


def largest_part(shape: Shape) -> Polygon:
    return max(parts(shape), key=lambda part: part.area)


def repair(geometry: BaseGeometry) -> Shape:
    if not geometry.is_valid:
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
    return MultiPolygon(parts(geometry))


def from_rings(rings: Sequence[Points]) -> Shape:
    outline, *holes = rings
    if len(outline) < 3:
        return MultiPolygon()
    polygon = Polygon(outline, [hole for hole in holes if len(hole) >= 3])
    corners = polygon.bounds
    if polygon.exterior.length > limits.MAP_WINDING * math.dist(corners[:2], corners[2:]):
        raise RuleError(gettext_noop("An outline is too tangled. Are its points in order?"))
    return repair(polygon)


def _check_layers(shapes: list[Shape]) -> None:
    left, top, right, bottom = shapely.total_bounds(shapes)
    if shapely.area(shapes).sum() > limits.MAP_LAYERS * (right - left) * (bottom - top):
        raise RuleError(gettext_noop("The shapes lie on top of each other. Keep one layer."))


def exact_neighbours(shapes: list[Shape], *, wrap: bool = False) -> list[set[int]]:
    """Who shares a line with whom, however short. `wrap` joins longitudes 180 and -180."""
    _check_layers(shapes)
    neighbours: list[set[int]] = [set() for _ in shapes]
    outlines = [shape.boundary for shape in shapes]
    tree = shapely.STRtree(outlines)
    for one, outline in enumerate(outlines):
        copies = [outline]
        if wrap and outline.bounds[2] >= 180:
            copies.append(translate(outline, -360))
        for copy in copies:
            for other in tree.query(copy, predicate="intersects").tolist():
                known = other == one or other in neighbours[one]
                if not known and copy.intersection(outlines[other]).length > 0:
                    neighbours[one].add(other)
                    neighbours[other].add(one)
    return neighbours


def clean(shapes: list[Shape], slack: float) -> list[Shape]:
    """Close gaps narrower than `slack`. An overlap goes to the smaller shape, as to an enclave."""
    swollen = [_at_least(shape, 2 * slack) for shape in shapes]
    cleaned = shapely.coverage_clean(
        swollen, gap_width=slack, snapping_distance=slack, merge_strategy="min_area"
    )
    return [repair(shape) for shape in cleaned]


def long_borders(shapes: list[Shape], shortest: float) -> Iterator[Pair]:
    outlines = [shape.boundary for shape in shapes]
    for one, other in shapely.STRtree(outlines).query(outlines, predicate="intersects").T.tolist():
        if one < other and outlines[one].intersection(outlines[other]).length >= shortest:
            yield one, other


def simplify(shapes: list[Shape], tolerance: float, budget: int) -> list[Shape]:
    """Thin shared edges as one, harder while there are more than `budget` vertices."""
    for attempt in range(4):
        thinned = shapely.coverage_simplify(shapes, tolerance * 1.6**attempt)
        if shapely.get_num_coordinates(thinned).sum() <= budget:
            break
    return [repair(shape) for shape in thinned]


def without_specks(shape: Shape, area: float) -> Shape:
    largest = largest_part(shape).area
    return MultiPolygon([part for part in parts(shape) if part.area >= min(area, largest)])


def _at_least(shape: Shape, radius: float) -> BaseGeometry:
    """Grow a Vatican or a Tuvalu, which snapping would wipe out, to a size that can be seen."""
    main = largest_part(shape)
    if 2 * main.area / main.length > radius / 2:
        return shape
    if shapely.maximum_inscribed_circle(main, radius / 4).length > radius:
        return shape
    return shape.union(main.buffer(radius, quad_segs=2))
