"""Cells and directions. North is y − 1, and nothing is adjacent by a corner."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaign.rules.terrain import Terrain

Cell = tuple[int, int]

DIRECTIONS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south, west


@dataclass(frozen=True, slots=True)
class Board:
    """The board's size and ground. `terrain` is only drawn: no rule reads it."""

    width: int
    height: int
    blocked: tuple[Cell, ...] = ()
    terrain: Mapping[Terrain, tuple[Cell, ...]] = field(default_factory=dict)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height


def shifted(cell: Cell, direction: Cell) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]


def heading(origin: Cell, target: Cell) -> Cell:
    return target[0] - origin[0], target[1] - origin[1]


def adjacent(one: Cell, other: Cell) -> bool:
    return heading(one, other) in DIRECTIONS


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    return tuple(shifted(cell, direction) for direction in DIRECTIONS)


def ways_out(cell: Cell, away: Cell) -> tuple[Cell, ...]:
    """G7: straight in the direction `away`, then the two sides."""
    sides = [way for way in DIRECTIONS if way[0] * away[0] + way[1] * away[1] == 0]
    return tuple(shifted(cell, way) for way in (away, *sides))
