"""Cells that tile a rectangle, and their outlines.

A cell's corners are the centroids of the Delaunay triangles around its site. Unlike Voronoi's,
such cells have no tiny edges, so a player never has to wonder whether two provinces touch.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise, product
from random import Random

import shapely

from campaign.readers.maps.draft import Point, Ring

CELL_AREA = 9800
_MIN_GAP = 76
_DARTS_PER_CELL = 9
# Between the centres of hexes. Whole thirds of both put every corner on whole coordinates.
_HEX_ACROSS, _HEX_DOWN = 108, 93

Graph = Mapping[int, Collection[int]]


@dataclass(frozen=True)
class Mesh:
    """`neighbours` go round a cell in order, and the cells on the rim have no entry."""

    width: float
    height: float
    sites: list[Point]
    neighbours: dict[int, list[int]]

    def corners(self, cell: int) -> list[Point]:
        """The n-th corner is where the border with the n-th neighbour starts."""
        around = self.neighbours[cell]
        return [
            mean(self.sites[i] for i in sorted((cell, around[n - 1], other)))
            for n, other in enumerate(around)
        ]


def mean(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def steps_from(sources: Iterable[int], graph: Graph) -> dict[int, int]:
    """How many steps each reachable cell is from the nearest source, nearest first."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for cell in queue:
        for other in graph.get(cell, ()):
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def make_mesh(random: Random, width: float, height: float, *, hexes: bool = False) -> Mesh:
    sites = _honeycomb(width, height) if hexes else _scatter(random, width, height)
    index = {site: n for n, site in enumerate(sites)}
    edges = shapely.delaunay_triangles(shapely.MultiPoint(sites), only_edges=True)
    ends = [index[x, y] for x, y in shapely.get_coordinates(edges).tolist()]
    bearings: dict[int, dict[int, float]] = defaultdict(dict)
    for a, b in zip(ends[::2], ends[1::2], strict=True):
        dx, dy = sites[b][0] - sites[a][0], sites[b][1] - sites[a][1]
        bearings[a][b], bearings[b][a] = math.atan2(dy, dx), math.atan2(-dy, -dx)
    rim = 1.6 * _MIN_GAP
    neighbours = {
        cell: sorted(bearings[cell], key=bearings[cell].__getitem__)
        for cell, (x, y) in enumerate(sites)
        if rim < x < width - rim and rim < y < height - rim
    }
    return Mesh(width, height, sites, neighbours)


def _honeycomb(width: float, height: float) -> list[Point]:
    return [
        (x, y)
        for row, y in enumerate(range(0, int(height) + 1, _HEX_DOWN))
        for x in range(row % 2 * _HEX_ACROSS // 2, int(width) + 1, _HEX_ACROSS)
    ]


def _scatter(random: Random, width: float, height: float) -> list[Point]:
    sites: list[Point] = []
    nearby: dict[tuple[int, int], list[Point]] = defaultdict(list)
    for _ in range(int(width * height / CELL_AREA * _DARTS_PER_CELL)):
        dart = random.uniform(0, width), random.uniform(0, height)
        column, row = int(dart[0] // _MIN_GAP), int(dart[1] // _MIN_GAP)
        if all(math.dist(dart, site) >= _MIN_GAP for site in nearby[column, row]):
            sites.append(dart)
            for square in product(range(column - 1, column + 2), range(row - 1, row + 2)):
                nearby[square].append(dart)
    return sites


def straight_outlines(mesh: Mesh, land: Collection[int]) -> dict[int, Ring]:
    return {c: tuple((round(x), round(y)) for x, y in mesh.corners(c)) for c in sorted(land)}


def outlines(random: Random, mesh: Mesh, land: Collection[int]) -> dict[int, Ring]:
    """Each land cell's ring. A border is bent once, so both of its cells get the same line."""
    detail = 3 if len(land) <= 200 else 2
    bent: dict[tuple[int, int], list[Point]] = {}
    rings = {}
    for cell in sorted(land):
        corners = [(round(x), round(y)) for x, y in mesh.corners(cell)]
        ring: list[Point] = []
        edges = pairwise([*corners, corners[0]])
        for other, (start, end) in zip(mesh.neighbours[cell], edges, strict=True):
            kite = start, mesh.sites[cell], end, mesh.sites[other]
            if (other, cell) in bent:
                line = bent[other, cell][::-1]
            elif other in land:
                line = bent[cell, other] = _border(random, kite, detail, 0.19)
            else:
                line = _border(random, kite, detail + 1, 0.3)
            ring += line[:-1]
        rings[cell] = tuple(ring)
    return rings


def _border(random: Random, kite: Ring, depth: int, sway: float) -> list[Point]:
    """A line across the kite of two corners and two sites. Kites tile, so no two lines cross."""
    start, end = kite[0], kite[2]
    room = shapely.polygons(kite)
    for calm in (1, 1, 0.7, 0.4):
        points = _bend(random, start, end, depth, sway * calm)
        line = shapely.linestrings(points)
        if shapely.is_simple(line) and shapely.contains(room, line):
            return points
    return [start, end]


def _bend(random: Random, start: Point, end: Point, depth: int, sway: float) -> list[Point]:
    if depth == 0 or math.dist(start, end) < 7:
        return [(round(x), round(y)) for x, y in (start, end)]
    dx, dy = end[0] - start[0], end[1] - start[1]
    aside = random.uniform(-sway, sway)
    middle = start[0] + dx / 2 - dy * aside, start[1] + dy / 2 + dx * aside
    first = _bend(random, start, middle, depth - 1, sway)
    return first[:-1] + _bend(random, middle, end, depth - 1, sway)
