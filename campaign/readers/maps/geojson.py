"""GeoJSON features as regions on a plane, without those that cannot be provinces."""

import math
from dataclasses import replace

import numpy as np
import shapely

from campaign.readers.maps import coverage, projection
from campaign.readers.maps.assemble import Region, check_count
from campaign.readers.maps.features import Feature
from campaign.readers.maps.projection import Coordinates
from campaign.readers.maps.properties import name_of
from campaign.readers.maps.repairs import Repair, Repairs
from campaign.readers.text import fold

# The share of a map's land below which a shape is a slip of the pen. The Vatican has 2e-9 of ours.
_LEAST_SHARE = 1e-11
_ROUNDING = 1e-3  # The share of their size by which two copies may differ.


def regions(
    features: list[Feature],
    name_property: str | None,
    coordinates: Coordinates,
    repairs: Repairs,
    *,
    merge: bool,
) -> list[Region]:
    found = _usable(features, name_property, coordinates, repairs)
    if not found:
        raise repairs.nothing_left()
    found = _without_copies(found, repairs)
    if merge:
        found = _merged(found)
    check_count(len(found))
    shapes = [region.shape for region in found]
    # Projecting bends lines and parts the two sides of the 180th meridian, so look first.
    touching = coverage.exact_neighbours(shapes, wrap=coordinates is Coordinates.DEGREES)
    projected = projection.project(shapes, coordinates)
    return [
        replace(region, shape=shape, touches=frozenset(touches))
        for region, shape, touches in zip(found, projected, touching, strict=True)
    ]


def _usable(
    features: list[Feature], name_property: str | None, coordinates: Coordinates, repairs: Repairs
) -> list[Region]:
    drawn = [(feature, *_shape(feature, coordinates)) for feature in features]
    least = _LEAST_SHARE * sum(shape.area for _, shape, _ in drawn)
    found = []
    for feature, whole, fault in drawn:
        name = name_of(feature, name_property)
        shape = coverage.without_slivers(whole, least)
        if shape.is_empty:
            repairs.add(
                fault if fault in (Repair.DAMAGED, Repair.TANGLED) else Repair.NO_AREA, name
            )
            continue
        if fault:
            repairs.add(Repair.MENDED, name)
        nameless = name_property is not None and name_property not in feature.properties
        found.append(Region(name=name, shape=shape, is_nameless=nameless))
    return found


def _shape(feature: Feature, coordinates: Coordinates) -> tuple[coverage.Shape, Repair | None]:
    """What can be drawn of a feature, and what was wrong with it."""
    rings = feature.polygons
    if coordinates is Coordinates.DEGREES:
        rings = [projection.unwrap(polygon) for polygon in rings]
    polygons = [coverage.polygon_of(polygon) for polygon in rings]
    usable = [polygon for polygon in polygons if not coverage.is_tangled(polygon)]
    shape = coverage.union(usable)
    if feature.is_damaged:
        return shape, Repair.DAMAGED
    if len(usable) < len(polygons):
        return shape, Repair.TANGLED
    return shape, None if shapely.is_valid(usable).all() else Repair.MENDED


def _without_copies(found: list[Region], repairs: Repairs) -> list[Region]:
    """Of shapes that are the same but for rounding, keep the first that has a name."""
    shapes = [region.shape for region in found]
    areas, centres = shapely.area(shapes), shapely.centroid(shapes)
    tree = shapely.STRtree(centres)
    settled: set[int] = set()
    copies: set[int] = set()
    for one in sorted(range(len(found)), key=lambda index: found[index].is_nameless):
        if one in settled:
            continue
        settled.add(one)
        slack = _ROUNDING * areas[one]
        near = tree.query(centres[one], "dwithin", _ROUNDING * math.sqrt(areas[one]))
        alike = near[np.abs(areas[near] - areas[one]) < slack]
        for other in sorted(set(alike.tolist()) - settled):
            # Each is compared once, or a heap of unlike shapes would take quadratic time.
            settled.add(other)
            if shapes[one].symmetric_difference(shapes[other]).area < slack:
                copies.add(other)
                names = dict.fromkeys((found[other].name, found[one].name))
                repairs.add(Repair.DUPLICATE, " → ".join(names))
    return [region for index, region in enumerate(found) if index not in copies]


def _merged(found: list[Region]) -> list[Region]:
    namesakes: dict[str, list[Region]] = {}
    for region in found:
        namesakes.setdefault(fold(region.name), []).append(region)
    return [
        replace(group[0], shape=coverage.union([region.shape for region in group]))
        for group in namesakes.values()
    ]
