"""Chooses where the sides begin: far apart, with as much land each and as much room to grow."""

from collections import Counter
from itertools import combinations
from random import Random

from campaign.readers.maps.generator.mesh import Graph, steps_from

_START_SHARE = 0.4
_LARGEST_START = 12


def choose_realms(
    random: Random, borders: Graph, mainland: list[int], sides: int
) -> list[list[int]]:
    """Each side's provinces, its capital first."""
    if not sides:
        return []
    size = len(borders)
    inner = [cell for cell in mainland if len(borders[cell]) >= 4]
    candidates = inner if len(inner) >= 3 * sides else mainland
    tries = max(4, min(60, 8000 // size))
    layouts = [_spread(random, borders, candidates, sides) for _ in range(tries)]
    capitals = max(layouts, key=_fairness)
    provinces = min(_LARGEST_START, int(size * _START_SHARE / sides))
    return _settle(borders, capitals, provinces)


def _spread(
    random: Random, borders: Graph, candidates: list[int], sides: int
) -> dict[int, dict[int, int]]:
    """Capitals, each far from those before it, with every province's distance from them."""
    capitals: dict[int, dict[int, int]] = {}
    nearest = dict.fromkeys(candidates, len(borders))
    for _ in range(sides):
        far = max(1, round(max(nearest.values()) * 0.85))
        capital = random.choice([cell for cell, steps in nearest.items() if steps >= far])
        capitals[capital] = steps = steps_from([capital], borders)
        nearest = {cell: min(known, steps[cell]) for cell, known in nearest.items()}
    return capitals


def _fairness(capitals: dict[int, dict[int, int]]) -> float:
    """The gap between the closest capitals, scaled by how evenly the land falls to each."""
    gap = min((capitals[a][b] for a, b in combinations(capitals, 2)), default=1)
    reach: Counter[int] = Counter()
    for cell in next(iter(capitals.values())):
        best = min(steps[cell] for steps in capitals.values())
        reach.update(capital for capital, steps in capitals.items() if steps[cell] == best)
    return gap * min(reach.values()) / max(reach.values())


def _settle(borders: Graph, capitals: dict[int, dict[int, int]], size: int) -> list[list[int]]:
    """Grows the realms a province each at a time, and stops them all if one is hemmed in."""
    realms = [[capital] for capital in capitals]
    taken = set(capitals)

    def remoteness(capital: int, cell: int) -> tuple[int, int, int]:
        from_rivals = (steps[cell] for rival, steps in capitals.items() if rival != capital)
        return capitals[capital][cell], -min(from_rivals, default=0), cell

    for held in range(1, size):
        for realm in realms:
            free = {n for cell in realm for n in borders[cell]} - taken
            if not free:
                return [realm[:held] for realm in realms]
            realm.append(min(remoteness(realm[0], cell) for cell in free)[-1])
            taken.add(realm[-1])
    return realms
