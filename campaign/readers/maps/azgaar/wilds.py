"""Cutting land that has no province into compact, connected pieces."""

import heapq
import math
from collections.abc import Iterator
from statistics import fmean

from campaign.readers.maps.azgaar.export import Cell

Land = dict[int, Cell]

_ROUNDS = 4


def cut(cells: list[Cell], size: float) -> Iterator[list[Cell]]:
    """Cut the land into pieces of about `size` cells."""
    for land in _stretches({cell.i: cell for cell in cells}):
        seeds = _spread(land, max(1, round(len(land) / size)))
        for _ in range(_ROUNDS):
            seeds = [_middle(piece) for piece in _grow(land, seeds)]
        yield from _grow(land, seeds)


def _stretches(land: Land) -> Iterator[Land]:
    while land:
        (stretch,) = _grow(land, [next(iter(land.values()))])
        yield {cell.i: land.pop(cell.i) for cell in stretch}


def _spread(land: Land, count: int) -> list[Cell]:
    """Halve the land across its longer side until there is a part for each seed."""
    if count == 1:
        return [_middle(list(land.values()))]
    xs, ys = zip(*(cell.point for cell in land.values()), strict=True)
    axis = int(max(ys) - min(ys) > max(xs) - min(xs))
    cells = sorted(land.items(), key=lambda item: item[1].point[axis])
    half = count // 2
    edge = len(cells) * half // count
    return _spread(dict(cells[:edge]), half) + _spread(dict(cells[edge:]), count - half)


def _grow(land: Land, seeds: list[Cell]) -> list[list[Cell]]:
    """Give each cell to the seed that is nearest over land."""
    pieces: list[list[Cell]] = [[] for _ in seeds]
    frontier = [(0.0, piece, seed.i) for piece, seed in enumerate(seeds)]
    taken: set[int] = set()
    while frontier:
        distance, piece, index = heapq.heappop(frontier)
        if index in taken:
            continue
        taken.add(index)
        cell = land[index]
        pieces[piece].append(cell)
        for other in cell.neighbours:
            if other in land and other not in taken:
                step = math.dist(cell.point, land[other].point)
                heapq.heappush(frontier, (distance + step, piece, other))
    return [piece for piece in pieces if piece]


def _middle(cells: list[Cell]) -> Cell:
    mean = [fmean(cell.point[axis] for cell in cells) for axis in (0, 1)]
    return min(cells, key=lambda cell: math.dist(cell.point, mean))
