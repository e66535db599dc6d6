"""GeoJSON's areas, checked and flattened, before anything is made of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from campaign.readers import limits
from campaign.readers.text import tidy
from campaign.rules.errors import RuleError, gettext_noop

Points = NDArray[np.float64]

FARTHEST = 1e12


@dataclass(frozen=True)
class Feature:
    """`number` counts from 1 in the file. A polygon is its outline and then its holes."""

    number: int
    default_name: str
    properties: dict[str, str]
    polygons: list[list[Points]]


def read_features(document: Any, translate: Callable[[str], str]) -> tuple[list[Feature], int]:
    """The features that have an area, and how many others (points, lines) there were."""
    entries = _entries(document)
    if len(entries) > limits.MAP_FEATURES:
        raise RuleError(
            gettext_noop("The file has too many features: %(count)s (the limit is %(limit)s)."),
            count=len(entries),
            limit=limits.MAP_FEATURES,
        )
    name = translate(gettext_noop("Province %(number)s"))
    features = [_feature(number, entry, name) for number, entry in enumerate(entries, 1)]
    features = [feature for feature in features if feature.polygons]
    if not features:
        raise RuleError(gettext_noop("The file has no polygons to make provinces from."))
    check_vertices(sum(map(len, rings_of(features))))
    return features, len(entries) - len(features)


def rings_of(features: list[Feature]) -> list[Points]:
    return [ring for feature in features for polygon in feature.polygons for ring in polygon]


def check_vertices(count: int) -> None:
    if count > limits.MAP_VERTICES:
        raise RuleError(
            gettext_noop("The shapes have too many vertices: %(count)s (the limit is %(limit)s)."),
            count=count,
            limit=limits.MAP_VERTICES,
        )


def _entries(document: Any) -> list[Any]:
    match document:
        case {"type": "Topology"}:
            raise RuleError(gettext_noop("This is TopoJSON. Convert it to GeoJSON first."))
        case (
            {"features": list(entries)}
            | {"geometries": list(entries)}
            | ([{"type": _}, *_] as entries)
        ):
            return list(entries)
        case {"type": "Feature"} | {"coordinates": _}:
            return [document]
    raise RuleError(
        gettext_noop("This JSON is neither GeoJSON nor the Full export of Azgaar's generator.")
    )


def _feature(number: int, entry: Any, name: str) -> Feature:
    try:
        polygons = [_rings(polygon) for polygon in _polygons(entry.get("geometry", entry))]
        values = {"id": entry.get("id"), **(entry.get("properties") or {})}
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise RuleError(
            gettext_noop("Feature %(number)s is damaged: check its coordinates and properties."),
            number=number,
        ) from error
    texts = {tidy(key): _text(value) for key, value in values.items()}
    return Feature(
        number,
        name % {"number": number},
        {key: value for key, value in texts.items() if value},
        [polygon for polygon in polygons if polygon],
    )


def _polygons(geometry: Any) -> Iterator[Any]:
    match geometry and str(geometry.get("type")).lower():
        case "polygon":
            yield geometry["coordinates"]
        case "multipolygon":
            yield from geometry["coordinates"]
        case "geometrycollection":
            for member in geometry["geometries"]:
                yield from _polygons(member)


def _rings(polygon: Any) -> list[Points]:
    rings = [np.array([point[:2] for point in ring], dtype=float) for ring in polygon if ring != []]
    for ring in rings:
        if ring.shape[1:] != (2,) or not (np.abs(ring) < FARTHEST).all():
            raise ValueError("not a list of points")
    return rings


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tidy(str(value)) if isinstance(value, (str, int, float)) else ""
