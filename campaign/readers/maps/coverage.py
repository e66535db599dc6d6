"""Shapes that tile a map: repairing them, finding who borders whom, and thinning them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

import shapely
from shapely import MultiPolygon, Polygon
from shapely.affinity import translate
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from campaign.readers import limits
from campaign.readers.maps.features import Points
from campaign.rules.errors import RuleError, gettext_noop

Shape = MultiPolygon
Pair = tuple[int, int]

_THINNEST = 1e-4  # A part whose width is a smaller share of its length is a sliver.
_GRID = 1e-9  # Of a shape's size: what its points are rounded to when nothing else mends it.


def parts(geometry: BaseGeometry) -> list[Polygon]:
    if isinstance(geometry, Polygon):
        return [] if geometry.is_empty else [geometry]
    return [part for member in getattr(geometry, "geoms", ()) for part in parts(member)]


def largest_part(shape: Shape) -> Polygon:
    return max(parts(shape), key=lambda part: part.area)


def repair(geometry: BaseGeometry) -> Shape:
    if geometry.is_valid:
        return MultiPolygon(parts(geometry))
    with suppress(GEOSException):
        mended = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
        if (shape := MultiPolygon(parts(mended))).is_valid:
            return shape
    # Lines a rounding error apart defeat exact arithmetic, but not that on a grid.
    grid = _GRID * _diagonal(geometry)
    pieces = [piece for part in parts(geometry) for piece in parts(shapely.make_valid(part))]
    return MultiPolygon(parts(shapely.union_all(pieces, grid_size=grid)))


def union(geometries: Sequence[BaseGeometry]) -> Shape:
    """One shape of several. Even moving a valid shape may round it into an invalid one."""
    return repair(shapely.union_all([repair(geometry) for geometry in geometries]))


def polygon_of(rings: Sequence[Points]) -> Polygon:
    outline, *holes = rings
    if len(outline) < 3:
        return Polygon()
    return Polygon(outline, [hole for hole in holes if len(hole) >= 3])


def is_tangled(polygon: Polygon) -> bool:
    """Whether an outline crosses itself so often that a repair would take too long."""
    if polygon.is_valid:
        return False
    return polygon.exterior.length > limits.MAP_WINDING * _diagonal(polygon)


def without_slivers(shape: Shape, least_area: float) -> Shape:
    return MultiPolygon(
        [
            part
            for part in parts(shape)
            if part.area > max(least_area, _THINNEST * _diagonal(part) ** 2)
        ]
    )


def _diagonal(geometry: BaseGeometry) -> float:
    corners = geometry.bounds
    return math.dist(corners[:2], corners[2:])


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
    cleaned = shapely.coverage_clean(
        shapes, gap_width=slack, snapping_distance=slack, merge_strategy="min_area"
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


def is_too_small(shape: Shape, radius: float) -> bool:
    """Whether snapping would wipe the shape out, as it would a Vatican or a Tuvalu."""
    main = largest_part(shape)
    if 2 * main.area / main.length > radius / 2:
        return False
    return shapely.maximum_inscribed_circle(main, radius / 4).length <= radius


def enlarged(shape: Shape, radius: float) -> Shape:
    return union([shape, largest_part(shape).buffer(radius, quad_segs=2)])
