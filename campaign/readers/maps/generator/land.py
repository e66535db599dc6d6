"""Raises one mainland out of the sea, with lakes, and islands that sea routes lead to."""

import heapq
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from random import Random

from campaign.readers.maps.generator.mesh import CELL_AREA, Mesh, make_mesh, steps_from
from campaign.readers.maps.generator.noise import Noise

_ASPECT = 1.25
_LAND_SHARE = 0.5
_RIM = 300


@dataclass(frozen=True)
class Land:
    """`borders` include the `sea_routes`."""

    mesh: Mesh
    mainland: list[int]
    borders: dict[int, list[int]]
    sea_routes: dict[int, list[int]]

    def coast(self) -> list[int]:
        around = self.mesh.neighbours
        return [c for c in self.borders if any(n not in self.borders for n in around[c])]


def raise_land(random: Random, size: int, *, hexes: bool = False) -> Land:
    """Hexes make one mainland, like tiles on a table."""
    span = math.sqrt(size * CELL_AREA / _LAND_SHARE / _ASPECT)
    mesh = make_mesh(random, span * _ASPECT + _RIM, span + _RIM, hexes=hexes)
    depth = _depths(random, mesh, span)
    summit = min(depth, key=depth.__getitem__)
    lakes = _lakes(random, mesh, depth, size) - {summit}
    offshore = 0 if hexes or size < 20 else round(math.sqrt(size) * 0.55)
    mainland = _grow(mesh, depth, [summit], size - offshore, lambda cell: cell not in lakes)
    islands = _islands(random, mesh, depth, mainland, offshore)
    cells = set(mainland).union(*islands)
    # The mainland takes whatever the islands found no room for.
    moat = {n for island in islands for cell in island for n in mesh.neighbours[cell]}
    wanted = size - sum(map(len, islands))
    mainland = _grow(mesh, depth, mainland, wanted, lambda c: c not in moat and c not in cells)
    cells.update(mainland)
    routes: dict[int, list[int]] = {cell: [] for cell in cells}
    for island in islands:
        for near, far in _crossings(mesh, island, set(mainland)):
            routes[near].append(far)
            routes[far].append(near)
    borders = {c: [n for n in mesh.neighbours[c] if n in cells] + routes[c] for c in sorted(cells)}
    return Land(mesh, mainland, borders, routes)


def _depths(random: Random, mesh: Mesh, span: float) -> dict[int, float]:
    noise = Noise(random, span / 3.2)

    def depth(x: float, y: float) -> float:
        across = (2 * x - mesh.width) / (span * _ASPECT)
        down = (2 * y - mesh.height) / span
        return math.pow(abs(across) ** 3 + abs(down) ** 3, 2 / 3) + 0.65 * noise((x, y))

    return {cell: depth(*mesh.sites[cell]) for cell in mesh.neighbours}


def _lakes(random: Random, mesh: Mesh, depth: dict[int, float], size: int) -> set[int]:
    inland = sorted(depth, key=depth.__getitem__)[: size // 2]
    lakes = set()
    for cell in random.sample(inland, int(math.sqrt(size) / 5.5)):
        lakes.update([cell, *mesh.neighbours[cell][: random.randint(0, min(3, size // 70))]])
    return lakes


def _grow(
    mesh: Mesh, depth: dict[int, float], start: list[int], size: int, free: Callable[[int], bool]
) -> list[int]:
    """Spreads from `start` over the shallowest free cells, until `size` or no more room."""
    cells: list[int] = []
    seen = set(start)
    frontier = [(-math.inf, cell) for cell in sorted(start)]
    while frontier and len(cells) < size:
        _, cell = heapq.heappop(frontier)
        cells.append(cell)
        for other in mesh.neighbours[cell]:
            if other not in seen and other in depth and free(other):
                seen.add(other)
                heapq.heappush(frontier, (depth[other], other))
    return cells


def _islands(
    random: Random, mesh: Mesh, depth: dict[int, float], mainland: list[int], room: int
) -> list[list[int]]:
    steps = steps_from(mainland, mesh.neighbours)
    open_sea = {cell for cell in depth if steps.get(cell, 0) >= 2}
    islands = []
    for cell in sorted(open_sea, key=lambda c: (depth[c], c)):
        if room and cell in open_sea and steps[cell] == 2:
            size = min(room, random.randint(2, max(2, room // 2)))
            island = _grow(mesh, depth, [cell], size, open_sea.__contains__)
            open_sea -= {n for c in island for n in (c, *mesh.neighbours[c])}
            room -= len(island)
            islands.append(island)
    return islands


def _crossings(mesh: Mesh, island: list[int], mainland: Collection[int]) -> list[tuple[int, int]]:
    """The shortest way over one cell of water, and a second so that the island is no trap."""
    pairs = {
        (math.dist(mesh.sites[cell], mesh.sites[shore]), cell, shore)
        for cell in island
        for water in mesh.neighbours[cell]
        for shore in mesh.neighbours.get(water, ())
        if shore in mainland
    }
    first, *others = [(cell, shore) for _, cell, shore in sorted(pairs)]
    apart = [pair for pair in others if not set(pair) & set(first)]
    return [first, *(apart or others)[:1]]
