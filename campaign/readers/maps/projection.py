"""From a file's coordinates to a plane whose y runs down."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import Any

import numpy as np
import shapely
from shapely.affinity import translate

from campaign.readers.maps.coverage import Shape, largest_part, parts, repair, union
from campaign.readers.maps.features import Feature, Points, check_vertices, rings_of
from campaign.rules.errors import RuleError, gettext_noop

_LEAP = 270  # An edge that spans more degrees really goes the short way, over the 180th meridian.
_WORLD = 300  # A map that spans more degrees of longitude is drawn as a world map,
_HEMISPHERE = 1.6  # as is one that reaches farther from its centre, in radii of the globe.
_OVERHANG = 15  # How far past a world map's edge a part may go to stay with its mainland.
_TILT = 25  # By how many degrees the typical province may lean before north is kept up.
_POLE = 89.9
_STEP = 2  # Longer edges are divided, so that they bend with the projection.


class Coordinates(StrEnum):
    DEGREES = "degrees"
    PLANE = "plane"
    PIXELS = "pixels"


def guess_coordinates(document: Any, features: list[Feature]) -> Coordinates:
    points = np.concatenate(rings_of(features))
    if not _on_the_globe(points):
        return Coordinates.PLANE
    if isinstance(document, dict) and document.get("crs"):
        if re.search("3857|900913|simple|cartesian", str(document["crs"]).lower()):
            return Coordinates.PLANE
        return Coordinates.DEGREES
    squared_paper = (points == points.round()).all() and (points.min(axis=0) >= 0).all()
    near_origin = points.min(axis=0).max() <= 10
    return Coordinates.PLANE if squared_paper and near_origin else Coordinates.DEGREES


def unwrap(polygon: list[Points]) -> list[Points]:
    """Make rings continuous over the 180th meridian, with holes on their outline's side of it."""
    if not all(map(_on_the_globe, polygon)):
        raise RuleError(gettext_noop("These coordinates are not longitudes and latitudes."))
    if (
        len(polygon) > 1
        and (np.abs(polygon[0][:, 1]) > _POLE).all()
        and np.ptp(polygon[0][:, 1]) < 1
    ):
        polygon = polygon[1:]  # D3 writes Antarctica as the pole, with the coast for a hole.
    outline, *holes = map(_unwrap_ring, polygon)
    middle = (outline[:, 0].min() + outline[:, 0].max()) / 2
    return [outline, *(hole + np.array([_turns(hole[0, 0], middle), 0]) for hole in holes)]


def project(shapes: list[Shape], coordinates: Coordinates) -> list[Shape]:
    if coordinates is Coordinates.PIXELS:
        return shapes
    if coordinates is Coordinates.PLANE:
        return [shapely.transform(shape, lambda points: points * (1, -1)) for shape in shapes]
    check_vertices(int(sum(shape.length for shape in shapes) / _STEP))
    west, span = _extent(shapes)
    gathered = [_gather(shape, west + span / 2) for shape in shapes]
    centre = _centre(gathered)
    formula = _azimuthal(*centre)
    reach = np.hypot(*formula(shapely.get_coordinates(gathered)).T).max()
    if span < _WORLD and reach < _HEMISPHERE:
        shapes = gathered
        if _tilt(shapes, centre[0]) > _TILT:
            formula = _cylindrical(centre[1])
    else:
        shapes, formula = [_reunite(shape) for shape in shapes], _equal_earth
    return [repair(shapely.transform(shape.segmentize(_STEP), formula)) for shape in shapes]


def _centre(shapes: list[Shape]) -> Points:
    """The middle of the land, however finely some of it is divided."""
    centres = shapely.get_coordinates(shapely.centroid(shapes))
    areas = shapely.area(shapes) * np.cos(np.radians(centres[:, 1]))
    return np.asarray(np.average(centres, axis=0, weights=areas))


def _tilt(shapes: list[Shape], middle: float) -> float:
    """How far meridians lean at the typical province, on a map that is upright at `middle`."""
    longitudes, latitudes = shapely.get_coordinates(shapely.centroid(shapes)).T
    return float(np.median(np.abs((longitudes - middle) * np.sin(np.radians(latitudes)))))


def _on_the_globe(points: Points) -> bool:
    return bool((np.abs(points) <= (360.01, 90.01)).all())


def _turns(longitude: float, target: float) -> float:
    """The whole turns, in degrees, that bring a longitude nearest to the target."""
    return 360 * round((target - longitude) / 360)


def _unwrap_ring(ring: Points) -> Points:
    closed = np.vstack([ring, ring[:1]])
    steps = np.diff(closed[:, 0])
    leaps = np.where(np.abs(steps) > _LEAP, -360 * np.sign(steps), 0)
    if not leaps.any() or np.abs(ring[:, 1]).max() > _POLE:
        return ring
    closed[1:, 0] += np.cumsum(leaps)
    if leaps.sum() == 0:
        # Always east of the meridian, whichever point the ring starts from.
        closed[:, 0] += 360 * (closed[:, 0].min() < -180)
        return closed if np.ptp(closed[:, 0]) else ring
    # The ring goes right round the globe, as Antarctica's coast does: close it at the pole.
    pole = np.copysign(90, ring[:, 1].mean())
    return np.vstack([closed, [(closed[-1, 0], pole), (closed[0, 0], pole)]])


def _extent(shapes: list[Shape]) -> tuple[int, int]:
    """The western edge and the width of the narrowest band of longitudes that holds all land."""
    land = np.zeros(360, dtype=bool)
    for shape in shapes:
        for west, _, east, _ in shapely.bounds(parts(shape)):
            land[np.arange(int(np.floor(west)), int(np.floor(east)) + 1) % 360] = True
    degrees = np.flatnonzero(land)
    gaps = np.diff(degrees, prepend=degrees[-1] - 360)
    return int(degrees[gaps.argmax()]), 361 - int(gaps.max())


def _gather(shape: Shape, middle: float) -> Shape:
    moved = [translate(part, _turns(part.centroid.x, middle)) for part in parts(shape)]
    return union(moved)


def _reunite(shape: Shape) -> Shape:
    """Bring Chukotka back to Russia, and the east of Fiji to its west."""
    shape = _gather(shape, 0)
    home = largest_part(shape).centroid.x
    moved = []
    for part in parts(shape):
        nearer = translate(part, _turns(part.centroid.x, home))
        moved.append(nearer if abs(nearer.centroid.x) < 180 + _OVERHANG else part)
    return union(moved)


def _equal_earth(points: Points) -> Points:
    """The Equal Earth projection of Šavrič, Patterson and Jenny."""
    longitude, latitude = np.radians(points).T
    height = np.polynomial.Polynomial([0, 1.340264, 0, -0.081106, 0, 0, 0, 0.000893, 0, 0.003796])
    ratio = np.sqrt(3) / 2
    angle = np.arcsin(ratio * np.sin(latitude))
    x = longitude * np.cos(angle) / (ratio * height.deriv()(angle))
    return np.column_stack([x, -height(angle)])


def _cylindrical(latitude: float) -> Callable[[Points], Points]:
    """The equirectangular projection: true to shape along one parallel, and north is always up."""
    return lambda points: points * (np.cos(np.radians(latitude)), -1)


def _azimuthal(centre_longitude: float, centre_latitude: float) -> Callable[[Points], Points]:
    """Lambert's equal-area projection, true to shape around its centre."""
    sin, cos = np.sin(np.radians(centre_latitude)), np.cos(np.radians(centre_latitude))

    def formula(points: Points) -> Points:
        east, north = np.radians(points - (centre_longitude, 0)).T
        nearness = 1 + sin * np.sin(north) + cos * np.cos(north) * np.cos(east)
        scale = np.sqrt(2 / np.maximum(nearness, 1e-6))
        x = np.cos(north) * np.sin(east)
        y = cos * np.sin(north) - sin * np.cos(north) * np.cos(east)
        return np.column_stack([scale * x, -scale * y])

    return formula
