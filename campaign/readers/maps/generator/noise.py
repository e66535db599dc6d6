"""Smooth random fields, for height, ridges and rainfall."""

import math
from random import Random

from campaign.readers.maps.draft import Point

_LATTICE = 32


class Noise:
    """Value noise from about -1 to 1, whose largest features are a `wavelength` wide."""

    def __init__(self, random: Random, wavelength: float) -> None:
        self._wavelength = wavelength
        self._values = [random.uniform(-1, 1) for _ in range(_LATTICE**2)]

    def __call__(self, point: Point) -> float:
        x, y = point[0] / self._wavelength, point[1] / self._wavelength
        return sum(self._octave(x * 2**n + 7.3 * n, y * 2**n) * 0.55**n for n in range(4)) / 1.5

    def _octave(self, x: float, y: float) -> float:
        column, row = math.floor(x), math.floor(y)
        top = _blend(self._at(column, row), self._at(column + 1, row), x - column)
        bottom = _blend(self._at(column, row + 1), self._at(column + 1, row + 1), x - column)
        return _blend(top, bottom, y - row)

    def _at(self, column: int, row: int) -> float:
        return self._values[row % _LATTICE * _LATTICE + column % _LATTICE]


def _blend(start: float, end: float, share: float) -> float:
    return start + (end - start) * share * share * (3 - 2 * share)
