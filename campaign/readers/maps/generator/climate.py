"""Gives the land its terrain: ranges, rivers that run to the coast, a cold north, a dry south."""

import math
from collections.abc import Callable
from random import Random

from campaign.readers.maps.generator.land import Land
from campaign.readers.maps.generator.mesh import steps_from
from campaign.readers.maps.generator.noise import Noise
from campaign.rules.terrain import Terrain

_RIVER_SHARE = 0.1


def assign_terrain(random: Random, land: Land) -> dict[int, Terrain]:
    sites, size = land.mesh.sites, len(land.borders)
    wavelength = 170 + 14 * math.sqrt(size)
    ridges, rainfall = Noise(random, wavelength * 1.5), Noise(random, wavelength * 0.8)
    inland = steps_from(land.coast(), land.borders)
    height = {c: min(inland[c], 2) * 0.05 - abs(ridges(sites[c])) for c in land.borders}
    rain = {c: rainfall(sites[c]) for c in land.borders}
    south = {c: sites[c][1] / land.mesh.height for c in land.borders}
    terrain: dict[int, Terrain] = {}

    def cover(kind: Terrain, share: float, fitness: Callable[[int], float]) -> None:
        bare = sorted((c for c in land.borders if c not in terrain), key=fitness, reverse=True)
        terrain.update(dict.fromkeys(bare[: round(size * share)], kind))

    cover(Terrain.MOUNTAINS, 0.12, lambda c: height[c])
    _run_rivers(random, land, inland, terrain)
    cover(Terrain.TUNDRA, 0.07, lambda c: rain[c] / 12 - south[c])
    cover(Terrain.DESERT, 0.07, lambda c: south[c] - rain[c] / 5)
    cover(Terrain.HILLS, 0.12, lambda c: height[c])
    cover(Terrain.MARSH, 0.06, lambda c: rain[c] - height[c] - inland[c] / 6)
    cover(Terrain.FOREST, 0.22, lambda c: rain[c])
    return {cell: terrain.get(cell, Terrain.PLAINS) for cell in land.borders}


def _run_rivers(
    random: Random, land: Land, inland: dict[int, int], terrain: dict[int, Terrain]
) -> None:
    springs = sorted({n for peak in terrain for n in land.borders[peak] if inland[n]} - {*terrain})
    random.shuffle(springs)
    room = round(len(land.borders) * _RIVER_SHARE)
    banks: set[int] = set()
    for spring in springs:
        course = [spring]
        while downhill := [
            cell
            for cell in land.borders[course[-1]]
            if inland[cell] < inland[course[-1]] and cell not in terrain
        ]:
            course.append(random.choice(downhill))
        if inland[course[-1]] == 0 and len(course) <= room and banks.isdisjoint(course):
            terrain.update(dict.fromkeys(course, Terrain.RIVER))
            banks.update(n for cell in course for n in land.borders[cell])
            room -= len(course)
