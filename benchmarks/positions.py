"""A war at its height, in any size: all sides have long fronts, and most armies stand on one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any

from campaign.provinces.wizard import ready_lists
from campaign.readers.maps.draft import MapDraft
from campaign.readers.maps.generator import generate_map

# Realms are patchworks, so that fronts and battles grow in step with the map.
PROVINCES_PER_PATCH = 20
UNOWNED_SHARE = 0.05
FRONT_SHARE = 0.7
TREASURY = 600


@dataclass(frozen=True)
class Size:
    provinces: int
    sides: int
    armies: int
    players: int


DEMO = Size(provinces=40, sides=4, armies=16, players=8)
MIDDLING = Size(provinces=100, sides=8, armies=40, players=100)
LARGE = Size(provinces=500, sides=8, armies=200, players=100)
TENFOLD = Size(provinces=5000, sides=8, armies=2000, players=1000)


@cache
def scenario_of(size: Size) -> dict[str, Any]:
    random = Random(size.provinces)
    sides = [f"side{number}" for number in range(size.sides)]
    draft = generate_map(1, size.provinces, sides)
    draft = _share_out(draft, sides, random)
    races = dict(zip(sides, cycle(ready_lists.RACES)))
    units = ready_lists.unit_lists()
    armies = {
        f"{side}-army{number}": _army(side, at, number, races[side], units, random)
        for side in sides
        for number, at in enumerate(_stations(draft, side, size.armies // size.sides, random))
    }
    scenario: dict[str, Any] = {"ruleset": "provinces", **draft.as_scenario()}
    entries = {
        key: side | {"race": races[key], "treasury": TREASURY}
        for key, side in scenario["sides"].items()
    }
    return scenario | {
        "races": ready_lists.races(),
        "units": units,
        "sides": entries,
        "armies": armies,
        "pacts": _pacts(sides),
    }


def _pacts(sides: list[str]) -> list[dict[str, Any]]:
    """Of every four sides, the first has an alliance with the second and a truce with the third."""
    return [
        {"sides": [sides[first], sides[first + offset]], "kind": kind}
        for first in range(0, len(sides) - 3, 4)
        for offset, kind in [(1, "alliance"), (2, "truce")]
    ]


def _share_out(draft: MapDraft, sides: list[str], random: Random) -> MapDraft:
    patches = max(len(draft.provinces) // PROVINCES_PER_PATCH, len(sides))
    forts = [key for key, province in draft.provinces.items() if province.fort]
    queue = random.sample(forts, patches)
    owners = dict(zip(queue, cycle(sides)))
    for here in queue:
        for there in draft.provinces[here].borders:
            if there not in owners:
                owners[there] = owners[here]
                queue.append(there)
    unowned = set(random.sample(queue[patches:], int(len(queue) * UNOWNED_SHARE)))
    provinces = {
        key: replace(province, owner=None if key in unowned else owners[key], capital=False)
        for key, province in draft.provinces.items()
    }
    return replace(draft, provinces=provinces)


def _stations(draft: MapDraft, side: str, count: int, random: Random) -> list[str]:
    land = draft.provinces
    realm = [key for key, province in land.items() if province.owner == side]
    front = [key for key in realm if any(land[k].owner != side for k in land[key].borders)]
    return [random.choice(front if random.random() < FRONT_SHARE else realm) for _ in range(count)]


def _army(
    side: str, at: str, number: int, race: str, units: Mapping[str, Any], random: Random
) -> dict[str, Any]:
    """A hero and three regiments of warriors."""
    own = {key: unit["kind"] for key, unit in units.items() if unit["race"] == race}
    warriors = islice(cycle(key for key in own if own[key] == "warrior"), number, number + 3)
    counts = {unit: random.randint(6, 18) for unit in warriors}
    counts[next(key for key in own if own[key] == "hero")] = 1
    regiments = {f"{side}-{number}-{u}": {"unit": u, "count": n} for u, n in counts.items()}
    return {"side": side, "at": at, "regiments": regiments}
