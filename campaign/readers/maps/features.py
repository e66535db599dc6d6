"""The areas of GeoJSON or TopoJSON, checked and flattened, before anything is made of them."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from campaign.readers import limits
from campaign.readers.maps.topojson import LAYER, Topology
from campaign.readers.text import tidy
from campaign.rules.errors import RuleError, gettext_noop

Points = NDArray[np.float64]

FARTHEST = 1e12
_RING_WEIGHT = 8  # A shorter ring takes the memory of this many vertices.


@dataclass(frozen=True)
class Feature:
    """`number` counts from 1 in the file. A polygon is its outline and then its holes."""

    number: int
    default_name: str
    properties: dict[str, str]
    polygons: list[list[Points]]
    is_damaged: bool = False
    layer: str = ""


@dataclass(frozen=True)
class Contents:
    """`skipped` counts the points and lines. `spare_layers` are read only when asked for."""

    features: list[Feature]
    skipped: int
    spare_layers: list[str] = field(default_factory=list)

    def usual(self) -> list[Feature]:
        spare = set(self.spare_layers)
        return [feature for feature in self.features if feature.layer not in spare]


def read_features(document: Any, translate: Callable[[str], str]) -> Contents:
    is_topology = isinstance(document, dict) and document.get("type") == "Topology"
    topology = Topology(document) if is_topology else None
    layers = topology.layers if topology else {"": _entries(document)}
    count = sum(map(len, layers.values()))
    if count > limits.MAP_FEATURES:
        raise RuleError(
            gettext_noop("The file has too many features: %(count)s (the limit is %(limit)s)."),
            count=count,
            limit=limits.MAP_FEATURES,
        )
    reader = _Reader(topology, translate(gettext_noop("Province %(number)s")))
    several = len(layers) > 1
    entries = [(name if several else "", entry) for name in layers for entry in layers[name]]
    features = [reader.feature(number, *entry) for number, entry in enumerate(entries, 1)]
    features = [feature for feature in features if feature.polygons or feature.is_damaged]
    if not features:
        raise RuleError(gettext_noop("The file has no polygons to make provinces from."))
    if all(feature.is_damaged for feature in features):
        raise RuleError(
            gettext_noop("Feature %(number)s is damaged: check its coordinates and properties."),
            number=features[0].number,
        )
    return Contents(features, count - len(features), topology.spare_layers() if topology else [])


def rings_of(features: list[Feature]) -> list[Points]:
    return [ring for feature in features for polygon in feature.polygons for ring in polygon]


def check_vertices(count: int) -> None:
    if count > limits.MAP_VERTICES:
        raise RuleError(
            gettext_noop(
                "The shapes have more than %(limit)s vertices. Simplify them in a GIS first."
            ),
            limit=limits.MAP_VERTICES,
        )


def _entries(document: Any) -> list[Any]:
    match document:
        case (
            {"features": list(entries)}
            | {"geometries": list(entries)}
            | ([{"type": _}, *_] as entries)
        ):
            return list(entries)
        case {"type": "Feature"} | {"coordinates": _}:
            return [document]
    raise RuleError(
        gettext_noop("This JSON is neither GeoJSON, TopoJSON nor an export of Azgaar's generator.")
    )


@dataclass
class _Reader:
    """Counts as it goes, so that too much is refused before it is copied."""

    topology: Topology | None
    nameless: str
    vertices: int = 0
    properties: int = 0

    def feature(self, number: int, layer: str, entry: Any) -> Feature:
        name = self.nameless % {"number": number}
        texts = self._texts(entry, layer) if isinstance(entry, dict) else {}
        try:
            polygons = [self._rings(each) for each in self._polygons(entry.get("geometry", entry))]
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
            return Feature(number, name, texts, [], is_damaged=True, layer=layer)
        return Feature(number, name, texts, list(filter(None, polygons)), layer=layer)

    def _texts(self, entry: dict[str, Any], layer: str) -> dict[str, str]:
        own = entry["properties"] if isinstance(entry.get("properties"), dict) else {}
        self.properties += len(own)
        if self.properties > limits.MAP_PROPERTIES:
            raise RuleError(
                gettext_noop(
                    "The features have more than %(limit)s properties in all. "
                    "Drop the needless ones in a GIS first."
                ),
                limit=limits.MAP_PROPERTIES,
            )
        values = {"id": entry.get("id"), LAYER: layer, **own}
        texts = {sys.intern(_text(key)): _text(value) for key, value in values.items()}
        return {key: value for key, value in texts.items() if value}

    def _polygons(self, geometry: Any) -> Iterator[Any]:
        key = "arcs" if self.topology else "coordinates"
        match geometry and str(geometry.get("type")).lower():
            case "polygon":
                yield geometry[key]
            case "multipolygon":
                yield from filter(None, geometry[key])
            case "geometrycollection":
                for member in geometry["geometries"]:
                    yield from self._polygons(member)

    def _rings(self, polygon: Any) -> list[Points]:
        return [self._ring(ring) for ring in polygon if ring != []]

    def _ring(self, ring: Any) -> Points:
        size = self.topology.size(ring) if self.topology else len(ring)
        self.vertices += max(size, _RING_WEIGHT)
        check_vertices(self.vertices)
        listed = self.topology.points(ring) if self.topology else ring
        flat = (value for x, y, *_ in listed for value in (x, y))
        points = np.fromiter(flat, dtype=float).reshape(-1, 2)
        if not len(points) or not (np.abs(points) < FARTHEST).all():
            raise ValueError("not a list of points")
        return points


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    is_plain = isinstance(value, (str, int, float))
    return tidy(str(value)[: limits.MAP_PROPERTY_LENGTH]) if is_plain else ""
