"""The shortest crossings that make every province reachable."""

from collections.abc import Iterable

import shapely

from campaign.readers.maps.coverage import Pair, Shape


class _Lands:
    """Which provinces can be reached from each other so far."""

    def __init__(self, count: int) -> None:
        self.land_of = list(range(count))
        self.members = {index: [index] for index in range(count)}

    def join(self, one: int, other: int) -> bool:
        small, large = sorted(
            (self.land_of[one], self.land_of[other]), key=lambda land: len(self.members[land])
        )
        if small == large:
            return False
        for index in self.members.pop(small):
            self.land_of[index] = large
            self.members[large].append(index)
        return True


def sea_routes(shapes: list[Shape], borders: Iterable[Pair]) -> set[Pair]:
    """A minimum spanning tree of the land masses, found by looking ever farther out to sea."""
    lands = _Lands(len(shapes))
    for one, other in borders:
        lands.join(one, other)
    tree = shapely.STRtree(shapes)
    routes: set[Pair] = set()
    reach = 25.0
    while len(lands.members) > 1:
        # Every crossing has an end off the mainland, so only the islands need to look.
        _, *islands = sorted(lands.members.values(), key=len, reverse=True)
        crossings = {
            (min(one, other), max(one, other))
            for island in islands
            for one in island
            for other in tree.query(shapes[one], predicate="dwithin", distance=reach).tolist()
            if lands.land_of[one] != lands.land_of[other]
        }
        by_length = sorted(crossings, key=lambda p: (shapes[p[0]].distance(shapes[p[1]]), p))
        routes.update(pair for pair in by_length if lands.join(*pair))
        reach *= 1.5
    return routes
