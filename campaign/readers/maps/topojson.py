"""TopoJSON, whose shapes are lists of shared arcs and come in named layers."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from campaign.readers import limits
from campaign.rules.errors import RuleError, gettext_noop

# The property by which features of a file with several layers can be chosen.
LAYER = "layer"


class Topology:
    def __init__(self, document: dict[str, Any]) -> None:
        try:
            self.arcs: list[Any] = list(document["arcs"])
            self.layers: dict[str, list[Any]] = {
                name: list(layer.get("geometries", [layer]))
                for name, layer in document["objects"].items()
            }
            self.transform = None
            if transform := document.get("transform"):
                steps = [transform["scale"][:2], transform["translate"][:2]]
                self.transform = np.array(steps, dtype=float).reshape(2, 2)
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            raise RuleError(
                gettext_noop("The TopoJSON is damaged: check its arcs, objects and transform.")
            ) from error

    def size(self, ring: list[int]) -> int:
        return sum(max(1, len(self._arc(index))) for index in ring)

    def points(self, ring: list[int]) -> list[Any]:
        points: list[Any] = []
        for index in ring:
            arc = np.array([point[:2] for point in self._arc(index)], dtype=float)
            if self.transform is not None:
                scale, origin = self.transform
                arc = arc.cumsum(axis=0) * scale + origin
            # An arc begins where the one before it ends.
            points[-1:] = (arc if index >= 0 else arc[::-1]).tolist()
        return points

    def spare_layers(self) -> list[str]:
        """Layers that repeat the land of the finest one that fits, as a nation does its states'.

        Neighbours run along an arc in opposite directions, and shapes that overlap in the same.
        """

        def rank(name: str) -> int:
            count = len(self.layers[name])
            return -count if count <= limits.MAP_PROVINCES else count

        taken: set[int] = set()
        spare = []
        for name in sorted(self.layers, key=rank):
            arcs = set(_area_arcs(self.layers[name]))
            if arcs & taken:
                spare.append(name)
            else:
                taken |= arcs
        return spare

    def _arc(self, index: int) -> Any:
        return self.arcs[index if index >= 0 else ~index]


def _area_arcs(value: Any) -> Iterator[int]:
    match value:
        case int():
            yield value
        case list():
            for member in value:
                yield from _area_arcs(member)
        case {"type": "Polygon" | "MultiPolygon", "arcs": inner} | {"geometries": inner}:
            yield from _area_arcs(inner)
