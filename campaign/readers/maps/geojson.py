"""GeoJSON features as regions on a plane."""

from shapely import unary_union

from campaign.readers.maps import coverage, projection
from campaign.readers.maps.assemble import Region, check_count
from campaign.readers.maps.features import Feature
from campaign.readers.maps.projection import Coordinates
from campaign.readers.maps.properties import name_of
from campaign.readers.text import fold
from campaign.rules.errors import RuleError, gettext_noop


def regions(
    features: list[Feature], name_property: str | None, coordinates: Coordinates, *, merge: bool
) -> list[Region]:
    grouped: dict[str | int, list[Feature]] = {}
    for feature in features:
        name = name_of(feature, name_property)
        grouped.setdefault(fold(name) if merge else feature.number, []).append(feature)
    check_count(len(grouped))
    names = [name_of(group[0], name_property) for group in grouped.values()]
    shapes = [_shape(group, coordinates) for group in grouped.values()]
    for name, shape in zip(names, shapes, strict=True):
        if shape.is_empty:
            raise RuleError(gettext_noop("“%(name)s” has no area. Leave it out."), name=name)
    # Projecting bends lines and parts the two sides of the 180th meridian, so look first.
    touching = coverage.exact_neighbours(shapes, wrap=coordinates is Coordinates.DEGREES)
    return [
        Region(name=name, shape=shape, touches=frozenset(touching[index]))
        for index, (name, shape) in enumerate(
            zip(names, projection.project(shapes, coordinates), strict=True)
        )
    ]


def _shape(features: list[Feature], coordinates: Coordinates) -> coverage.Shape:
    polygons = [polygon for feature in features for polygon in feature.polygons]
    if coordinates is Coordinates.DEGREES:
        polygons = [projection.unwrap(polygon) for polygon in polygons]
    return coverage.repair(unary_union([coverage.from_rings(polygon) for polygon in polygons]))
