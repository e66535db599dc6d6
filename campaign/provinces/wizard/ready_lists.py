"""Ready races, unit lists and starting forces, as parts of a scenario in the active language."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from django.utils.translation import pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.readers.maps.draft import MapDraft
from campaign.rules import codec
from campaign.rules.events import NEUTRAL
from campaign.rules.provinces import Race, UnitKind
from campaign.rules.provinces.state import new_key

Entries = dict[str, dict[str, Any]]

WARRIOR, HERO, MONSTER = UnitKind.WARRIOR, UnitKind.HERO, UnitKind.MONSTER

TREASURY = 150
MAIN_ARMY = 600
VANGUARD = 420
FORT_GARRISON = 400
ROAMING_BANDS = (180, 260, 340)
PROVINCES_PER_BAND = 3


@dataclass(frozen=True)
class UnitType:
    key: str
    name: StrOrPromise
    kind: UnitKind
    cost: int


@dataclass(frozen=True)
class People:
    name: StrOrPromise
    targets: Race
    units: tuple[UnitType, ...]


RACES = {
    "humans": People(
        pgettext_lazy("race", "Humans"),
        Race(stealth=12, scouting=12, march=10, recovery=8),
        (
            UnitType("pikemen", pgettext_lazy("unit", "Pikemen"), WARRIOR, 10),
            UnitType("crossbowmen", pgettext_lazy("unit", "Crossbowmen"), WARRIOR, 14),
            UnitType("outriders", pgettext_lazy("unit", "Outriders"), WARRIOR, 20),
            UnitType("sworn_knights", pgettext_lazy("unit", "Sworn knights"), WARRIOR, 32),
            UnitType("banneret", pgettext_lazy("unit", "Banneret"), HERO, 60),
            UnitType("stargazer", pgettext_lazy("unit", "Stargazer"), HERO, 90),
            UnitType("brass_colossus", pgettext_lazy("unit", "Brass colossus"), MONSTER, 140),
        ),
    ),
    "orcs": People(
        pgettext_lazy("race", "Orcs"),
        Race(stealth=10, scouting=10, march=13, recovery=9),
        (
            UnitType("cleavers", pgettext_lazy("unit", "Cleavers"), WARRIOR, 10),
            UnitType("slingers", pgettext_lazy("unit", "Slingers"), WARRIOR, 8),
            UnitType("gatebreakers", pgettext_lazy("unit", "Gatebreakers"), WARRIOR, 18),
            UnitType("hyena_riders", pgettext_lazy("unit", "Hyena riders"), WARRIOR, 24),
            UnitType("chieftain", pgettext_lazy("unit", "Chieftain"), HERO, 70),
            UnitType("smoke_reader", pgettext_lazy("unit", "Smoke reader"), HERO, 80),
            UnitType("war_mammoth", pgettext_lazy("unit", "War mammoth"), MONSTER, 130),
        ),
    ),
    "elves": People(
        pgettext_lazy("race", "Elves"),
        Race(stealth=15, scouting=14, march=9, recovery=4),
        (
            UnitType("grove_wardens", pgettext_lazy("unit", "Grove wardens"), WARRIOR, 14),
            UnitType("yew_archers", pgettext_lazy("unit", "Yew archers"), WARRIOR, 16),
            UnitType("mistwalkers", pgettext_lazy("unit", "Mistwalkers"), WARRIOR, 20),
            UnitType("elk_riders", pgettext_lazy("unit", "Elk riders"), WARRIOR, 30),
            UnitType("pathfinder", pgettext_lazy("unit", "Pathfinder"), HERO, 70),
            UnitType("rain_singer", pgettext_lazy("unit", "Rain singer"), HERO, 100),
            UnitType("elder_owl", pgettext_lazy("unit", "Elder owl"), MONSTER, 120),
        ),
    ),
    "cursed": People(
        pgettext_lazy("race", "The Cursed"),
        Race(stealth=11, scouting=9, march=11, recovery=11),
        (
            UnitType("restless", pgettext_lazy("unit", "The restless"), WARRIOR, 8),
            UnitType("ash_bowmen", pgettext_lazy("unit", "Ash bowmen"), WARRIOR, 10),
            UnitType("oathbreakers", pgettext_lazy("unit", "Oathbreakers"), WARRIOR, 18),
            UnitType("pale_riders", pgettext_lazy("unit", "Pale riders"), WARRIOR, 28),
            UnitType("bell_ringer", pgettext_lazy("unit", "Bell ringer"), HERO, 60),
            UnitType("crownless_prince", pgettext_lazy("unit", "Crownless prince"), HERO, 110),
            UnitType("barrow_worm", pgettext_lazy("unit", "Barrow worm"), MONSTER, 150),
        ),
    ),
}

NEUTRAL_UNITS = (
    UnitType("militia", pgettext_lazy("unit", "Militia"), WARRIOR, 8),
    UnitType("poachers", pgettext_lazy("unit", "Poachers"), WARRIOR, 10),
    UnitType("sellswords", pgettext_lazy("unit", "Sellswords"), WARRIOR, 16),
    UnitType("robber_baron", pgettext_lazy("unit", "Robber baron"), HERO, 60),
    UnitType("bog_giant", pgettext_lazy("unit", "Bog giant"), MONSTER, 100),
)


def starter_scenario(
    draft: MapDraft, sides: Mapping[str, Mapping[str, Any]] | None = None
) -> dict[str, Any]:
    """The scenario of a war on this map that is ready to start.

    `sides` are a scenario's entries, by default the draft's. Those with no race get one in turn.
    """
    scenario: dict[str, Any] = {"ruleset": "provinces", **draft.as_scenario()}
    chosen = scenario["sides"] if sides is None else sides
    entries = {
        key: {"race": race, "treasury": TREASURY, **side}
        for (key, side), race in zip(chosen.items(), cycle(RACES))
    }
    units = unit_lists()
    races_of_sides = {key: side["race"] for key, side in entries.items()}
    armies = starting_armies(draft, races_of_sides, units) | neutral_garrisons(draft, units)
    return scenario | {"races": races(), "units": units, "sides": entries, "armies": armies}


def races() -> Entries:
    return {key: {"name": str(r.name), **codec.dump(r.targets)} for key, r in RACES.items()}


def unit_lists() -> Entries:
    lists = [*((key, race.units) for key, race in RACES.items()), (None, NEUTRAL_UNITS)]
    return {
        unit.key: {"name": str(unit.name), "race": race, "kind": unit.kind.value, "cost": unit.cost}
        for race, units in lists
        for unit in units
    }


def starting_armies(draft: MapDraft, races_of_sides: Mapping[str, str], units: Entries) -> Entries:
    """For each side that has land and units, an army in its capital and one on its frontier."""
    armies: Entries = {}
    for side, race in races_of_sides.items():
        own = {key: unit for key, unit in units.items() if unit.get("race") == race}
        for variant, (at, name) in enumerate(_posts(draft, side)):
            armies |= _army(side, at, name, own, (MAIN_ARMY, VANGUARD)[variant], variant)
    return armies


def armies_in_points(draft: MapDraft, sides: Iterable[str], points: int) -> Entries:
    """The same two armies in a war in points, of one size so that the first games are even."""
    return {
        new_key("start", side, at, variant): {
            "name": name,
            "side": side,
            "at": at,
            "points": points,
        }
        for side in sides
        for variant, (at, name) in enumerate(_posts(draft, side))
    }


def garrison_points(army_points: int) -> int:
    return -(-army_points // 2)


def garrisons_in_points(draft: MapDraft, points: int) -> Entries:
    """Neutrals of half that size, only in free forts: each one is a game for somebody to play."""
    garrison = {
        "name": pgettext("army", "Garrison"),
        "side": NEUTRAL,
        "points": garrison_points(points),
    }
    return {
        new_key("start", NEUTRAL, key): {"at": key, **garrison}
        for key, province in draft.provinces.items()
        if province.fort and not province.owner
    }


def _posts(draft: MapDraft, side: str) -> list[tuple[str, str]]:
    """Where a side's armies start, with their names. A side with no land has none."""
    realm = [key for key, province in draft.provinces.items() if province.owner == side]
    if not realm:
        return []
    capital = max(realm, key=lambda k: (draft.provinces[k].capital, draft.provinces[k].fort))
    frontier = max(realm, key=lambda k: (k != capital, _foreign_borders(draft, k)))
    return [(capital, pgettext("army", "Main host")), (frontier, pgettext("army", "Vanguard"))]


def neutral_garrisons(draft: MapDraft, units: Entries) -> Entries:
    """Neutral armies: one in every free fort, and the same bands on each side's way out."""
    own = {key: unit for key, unit in units.items() if unit.get("race") is None}
    armies: Entries = {}
    passed: Counter[str | None] = Counter()
    for key, nearest in _free_land(draft):
        if draft.provinces[key].fort:
            armies |= _army(NEUTRAL, key, pgettext("army", "Garrison"), own, FORT_GARRISON, 0)
            continue
        band, place = divmod(passed[nearest], PROVINCES_PER_BAND)
        passed[nearest] += 1
        if place == 1:
            value = ROAMING_BANDS[band % len(ROAMING_BANDS)]
            armies |= _army(NEUTRAL, key, pgettext("army", "Free company"), own, value, band)
    return armies


def _foreign_borders(draft: MapDraft, key: str) -> int:
    province = draft.provinces[key]
    return sum(draft.provinces[other].owner != province.owner for other in province.borders)


def _free_land(draft: MapDraft) -> Iterator[tuple[str, str | None]]:
    """Unowned provinces, outwards from the sides' land, each with the side nearest to it."""
    nearest = {key: p.owner for key, p in draft.provinces.items() if p.owner}
    queue = list(nearest)
    for here in queue:
        for there in draft.provinces[here].borders:
            if there not in nearest:
                nearest[there] = nearest[here]
                queue.append(there)
                yield there, nearest[there]
    yield from ((key, None) for key in draft.provinces if key not in nearest)


def _army(side: str, at: str, name: str, units: Entries, value: int, variant: int) -> Entries:
    """One army, or none if the list has nothing that `value` can buy."""
    key = new_key("start", side, at, variant)
    regiments = {
        new_key(key, unit): {"unit": unit, "count": count}
        for unit, count in _buy(units, value, variant).items()
    }
    return (
        {key: {"name": name, "side": side, "at": at, "regiments": regiments}} if regiments else {}
    )


def _buy(units: Entries, value: int, variant: int) -> dict[str, int]:
    """Spend `value` on a hero and a monster if they are cheap enough, and on warriors."""

    def of_kind(kind: UnitKind, dearest: float) -> list[str]:
        return [k for k, u in units.items() if u["kind"] == kind and 0 < u["cost"] <= dearest]

    leaders = [*of_kind(HERO, value / 4)[:1], *of_kind(MONSTER, value / 4)[:1]]
    left = value - sum(units[key]["cost"] for key in leaders)
    warriors = of_kind(WARRIOR, left)
    chosen = list(islice(cycle(warriors), variant, variant + min(3, len(warriors))))
    counts = _spend(left, [units[key]["cost"] for key in chosen]) if chosen else []
    bought = dict.fromkeys(leaders, 1) | dict(zip(chosen, counts, strict=True))
    return {key: count for key, count in bought.items() if count}


def _spend(coins: int, costs: Sequence[int]) -> list[int]:
    """Counts that waste the fewest coins, with about as much spent on each type."""
    first, *rest = costs
    if not rest:
        return [coins // first]
    share = coins // len(costs) // first
    counts = sorted(range(share // 3, 2 * share + 1), key=lambda n: abs(n - share))
    options = ([count, *_spend(coins - count * first, rest)] for count in counts)
    return max(options, key=lambda option: sum(n * c for n, c in zip(option, costs, strict=True)))
