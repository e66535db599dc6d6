"""Finds which stretch of each outline faces which neighbour, and which faces the water."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from campaign.map.drawing.scene import Place, Point


@dataclass(frozen=True)
class Edge:
    """`beyond` is None on the coast, and wherever neighbours' shapes share no points."""

    beyond: str | None
    points: Sequence[Point]


def find_edges(places: Sequence[Place]) -> dict[str, list[Edge]]:
    rings = {
        place.key: [[(x, y) for x, y in (*ring, ring[0])] for ring in place.rings if len(ring) > 2]
        for place in places
    }
    sharers: dict[frozenset[Point], list[str]] = defaultdict(list)
    for key, outline in rings.items():
        for ring in outline:
            for step in pairwise(ring):
                sharers[frozenset(step)].append(key)
    edges: dict[str, list[Edge]] = {key: [] for key in rings}
    for key, outline in rings.items():
        for ring in outline:
            facing = (
                next((other for other in sharers[frozenset(step)] if other != key), None)
                for step in pairwise(ring)
            )
            start = 0
            for beyond, steps in groupby(facing):
                end = start + len(list(steps))
                edges[key].append(Edge(beyond, ring[start : end + 1]))
                start = end
    return edges
