"""Places for provinces that came with borders and no coordinates."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from itertools import count, product

import numpy as np

SPACING = 130
MOST_PIVOTS = 30

Cell = tuple[int, int]


def lay_out(neighbours: Mapping[str, Collection[str]]) -> dict[str, tuple[float, float]]:
    """Pivot scaling puts neighbours near each other, and a grid keeps them from overlapping."""
    keys = list(neighbours)
    pivots = keys[:: -(-len(keys) // MOST_PIVOTS)]
    squares = np.array([_distances(neighbours, pivot) for pivot in pivots], float).T ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    points = np.zeros((len(keys), 2))
    points[:, : len(weights)] = axes[:, :2] * np.sqrt(weights[:2])
    points *= 1.6 * len(keys) ** 0.5 / max(float(np.ptp(points)), 1e-9)

    taken: dict[Cell, str] = {}
    for key, (x, y) in zip(keys, points, strict=True):
        taken[next(cell for cell in _around((round(x), round(y))) if cell not in taken)] = key
    left, top = (min(cell[axis] for cell in taken) for axis in (0, 1))
    return {k: ((x - left + 1) * SPACING, (y - top + 1) * SPACING) for (x, y), k in taken.items()}


def _distances(neighbours: Mapping[str, Collection[str]], start: str) -> list[int]:
    found, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for other in neighbours[here]:
            if other not in found:
                found[other] = found[here] + 1
                queue.append(other)
    unreachable = max(found.values()) + 2
    return [found.get(key, unreachable) for key in neighbours]


def _around(centre: Cell) -> Iterator[Cell]:
    for radius in count():
        for dx, dy in product(range(-radius, radius + 1), repeat=2):
            if max(abs(dx), abs(dy)) == radius:
                yield centre[0] + dx, centre[1] + dy
