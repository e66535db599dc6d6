"""A province war's scenario as a State."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, Strict

from campaign.rules import invasion
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.events import NEUTRAL
from campaign.rules.house_rules import scenario_keys
from campaign.rules.provinces.checks import MOST_FIGURES
from campaign.rules.provinces.house_rules import Rules, UnitKind
from campaign.rules.provinces.relations import Pact, PactKind, pair
from campaign.rules.provinces.scenario_turns import SigningEntry, TurnEntry
from campaign.rules.provinces.state import Army, Invasion, Regiment, Side, State
from campaign.rules.provinces.world import Province, Race, Unit, World, join_borders
from campaign.rules.scenario import Scenario
from campaign.rules.schema import (
    Count,
    Flag,
    Id,
    Model,
    Name,
    Positive,
    Text,
    at,
    parse,
    require,
)
from campaign.rules.terrain import Terrain
from campaign.rules.words import Note, WordsEntry

DEFAULT_RACE = "default"

Target = Annotated[int, Strict(), Field(ge=0, le=20)]
Point = tuple[float, float]

_RACE = Race()
_NOT_IN_POINTS = gettext_noop("A war in points has no such key.")
_ONLY_IN_POINTS = gettext_noop("Only a war in points has this key.")


class MapEntry(Model):
    width: Annotated[float, Field(gt=0)]
    height: Annotated[float, Field(gt=0)]


class RaceEntry(Model):
    name: Name = ""
    stealth: Target = _RACE.stealth
    scouting: Target = _RACE.scouting
    march: Target = _RACE.march
    recovery: Target = _RACE.recovery


class UnitEntry(Model):
    name: Name = ""
    race: Id | None = None
    kind: UnitKind
    cost: Count
    price: Count | None = None


class SideEntry(Model):
    name: Name = ""
    colour: Text | None = None
    emblem: Text | None = None
    race: Id | None = None
    treasury: Count = 0


class ProvinceEntry(Model):
    name: Name = ""
    owner: Id | None = None
    borders: tuple[Id, ...] = ()
    income: Count = 0
    fort: Flag = False
    invasion: Flag = False
    terrain: Terrain = Terrain.PLAINS
    score: Count = 1
    note: Note = ""
    capital: Flag = False
    centre: Point | None = None
    shape: tuple[tuple[Point, ...], ...] = ()
    sea_routes: tuple[Id, ...] = ()


class RegimentEntry(Model):
    unit: Id
    count: Annotated[int, Strict(), Field(ge=1, le=MOST_FIGURES)]
    items: Count = 0


class ArmyEntry(Model):
    name: Name = ""
    side: Id
    at: Id
    hidden: Flag = False
    regiments: Annotated[dict[Id, RegimentEntry], Field(min_length=1)] = {}
    points: Positive | None = None


class InvasionEntry(Model):
    """An invasion under way, with the battles of its ladder so far."""

    invader: Id
    defender: Id
    opened: Positive = 1
    battles: tuple[invasion.BattleEntry, ...] = ()


class PactEntry(Model):
    sides: tuple[Id, Id]
    kind: PactKind
    until: Positive | None = None
    fixed: Flag = False


class ProvincesScenario(Scenario):
    """A province war's scenario.

    Read one with `read_scenario`, which also checks its references.
    """

    map: MapEntry | None = None
    turn: Positive = 1
    rules: Annotated[Rules, scenario_keys(Rules)] = Rules()
    words: WordsEntry | None = None
    races: dict[Id, RaceEntry] = {}
    units: dict[Id, UnitEntry] = {}
    sides: dict[Id, SideEntry] = {}
    provinces: Annotated[dict[Id, ProvinceEntry], Field(min_length=1)]
    armies: dict[Id, ArmyEntry] = {}
    invasions: dict[Id, InvasionEntry] = {}
    pacts: tuple[PactEntry, ...] = ()
    turns: tuple[TurnEntry, ...] = ()


def read_scenario(document: object) -> ProvincesScenario:
    scenario = parse(ProvincesScenario, document)
    _check_kind_of_war(scenario)
    _check_lists(scenario)
    _check_map(scenario)
    _check_armies(scenario)
    _check_diplomacy(scenario)
    return scenario


def to_state(scenario: ProvincesScenario) -> State:
    """The starting position. A side that names no race has the first one, if there is any."""
    usual = {} if scenario.rules.in_points else {DEFAULT_RACE: RaceEntry()}
    races = {
        key: Race(**race.model_dump(exclude={"name"}))
        for key, race in (scenario.races or usual).items()
    }
    units = {key: Unit(**unit.model_dump(exclude={"name"})) for key, unit in scenario.units.items()}
    provinces = {
        key: Province(
            borders=entry.borders,
            income=entry.income,
            fort=entry.fort,
            invasion=entry.invasion,
            terrain=entry.terrain,
            score=entry.score,
        )
        for key, entry in scenario.provinces.items()
    }
    return State(
        world=World(
            rules=scenario.rules, races=races, units=units, provinces=join_borders(provinces)
        ),
        turn=scenario.turn,
        sides={
            key: Side(side.race or next(iter(races), ""), side.treasury)
            for key, side in scenario.sides.items()
        },
        owners={key: entry.owner for key, entry in scenario.provinces.items() if entry.owner},
        armies={key: _army(entry) for key, entry in scenario.armies.items()},
        invasions={
            key: Invasion(entry.invader, entry.defender, entry.opened)
            for key, entry in scenario.invasions.items()
        },
        pacts=tuple(
            Pact(
                sides=pair(*entry.sides),
                kind=entry.kind,
                since=scenario.turn,
                until=entry.until,
                fixed=entry.fixed,
            )
            for entry in sorted(scenario.pacts, key=lambda entry: pair(*entry.sides))
        ),
    )


def _army(entry: ArmyEntry) -> Army:
    regiments = {key: Regiment(r.unit, r.count, r.items) for key, r in entry.regiments.items()}
    return Army(entry.side, entry.at, regiments, entry.hidden, entry.points or 0)


def _check_kind_of_war(scenario: ProvincesScenario) -> None:
    """A war of regiments and a war in points each have keys that the other refuses."""
    in_points = scenario.rules.in_points

    def check(
        entry: Model, regiments: str, points: str, *path: str | int, needed: bool = False
    ) -> None:
        own, foreign = (points, regiments) if in_points else (regiments, points)
        fields = type(entry).model_fields
        given = {
            fields[k].alias or k for k in entry.model_fields_set if getattr(entry, k) is not None
        }
        if stray := given.intersection(foreign.split()):
            text = _NOT_IN_POINTS if in_points else _ONLY_IN_POINTS
            raise at((*path, min(stray)), RuleError(text))
        if needed and (missing := [key for key in own.split() if key not in given]):
            raise at((*path, missing[0]), RuleError(gettext_noop("This is required.")))

    for key, army in scenario.armies.items():
        check(army, "regiments", "points", "armies", key, needed=True)
    for n, turn in enumerate(scenario.turns):
        check(turn, "regroup shift", "transfer", "turns", n)
        for line, entry in enumerate(turn.recruit):
            check(entry, "regiment unit count", "points", "turns", n, "recruit", line, needed=True)
        for key, order in turn.orders.items():
            check(order, "with", "", "turns", n, "orders", key)
        for key, report in turn.battles.items():
            detail = "regiments verdict crossed ambush"
            check(report, detail, "result winner", "turns", n, "battles", key)


def _check_lists(scenario: ProvincesScenario) -> None:
    if NEUTRAL in scenario.sides:
        text = gettext_noop("This id is kept for neutral troops.")
        raise at(("sides", NEUTRAL), RuleError(text))
    for key, side in scenario.sides.items():
        if side.race is not None:
            require(side.race, scenario.races, "sides", key, "race")
    for key, unit in scenario.units.items():
        if unit.race is not None:
            require(unit.race, scenario.races, "units", key, "race")


def _check_map(scenario: ProvincesScenario) -> None:
    for key, province in scenario.provinces.items():
        if province.owner is not None:
            require(province.owner, scenario.sides, "provinces", key, "owner")
        for name, others in (("borders", province.borders), ("sea_routes", province.sea_routes)):
            for other in others:
                require(other, scenario.provinces, "provinces", key, name)
            if key in others:
                text = gettext_noop("A province cannot border itself.")
                raise at(("provinces", key, name), RuleError(text))
    for key, entry in scenario.invasions.items():
        require(key, scenario.provinces, "invasions")
        require(entry.invader, scenario.sides, "invasions", key, "invader")
        if entry.defender == entry.invader or entry.defender != scenario.provinces[key].owner:
            text = gettext_noop("The defender must own the province, and not be the invader.")
            raise at(("invasions", key, "defender"), RuleError(text))


def _check_armies(scenario: ProvincesScenario) -> None:
    parties = {NEUTRAL, *scenario.sides}
    seen: set[str] = set()
    for key, army in scenario.armies.items():
        require(army.side, parties, "armies", key, "side")
        require(army.at, scenario.provinces, "armies", key, "at")
        for name, regiment in army.regiments.items():
            require(regiment.unit, scenario.units, "armies", key, "regiments", name, "unit")
            if name in seen:
                text = gettext_noop("Another army has a regiment with this id.")
                raise at(("armies", key, "regiments", name), RuleError(text))
            seen.add(name)


def _check_diplomacy(scenario: ProvincesScenario) -> None:
    _check_pacts(scenario, scenario.pacts, "pacts")
    for index, pact in enumerate(scenario.pacts):
        if pact.until is not None and pact.until < scenario.turn:
            text = gettext_noop("The pact would be over before the first turn.")
            raise at(("pacts", index, "until"), RuleError(text))
    for number, turn in enumerate(scenario.turns):
        if turn.sign and not scenario.rules.pacts:
            text = gettext_noop("Pacts are turned off in this campaign.")
            raise at(("turns", number, "sign"), RuleError(text))
        _check_pacts(scenario, turn.sign, "turns", number, "sign")
        for index, entry in enumerate(turn.denounce):
            _check_pair(scenario, (entry.side, entry.partner), "turns", number, "denounce", index)
        for index, gift in enumerate(turn.gifts):
            path = ("turns", number, "gifts", index)
            require(gift.side, scenario.sides, *path, "side")
            require(gift.to, scenario.sides, *path, "to")
            if gift.province is not None:
                require(gift.province, scenario.provinces, *path, "province")


def _check_pacts(
    scenario: ProvincesScenario, entries: Sequence[PactEntry | SigningEntry], *path: str | int
) -> None:
    seen = set()
    for index, entry in enumerate(entries):
        _check_pair(scenario, entry.sides, *path, index, "sides")
        if pair(*entry.sides) in seen:
            text = gettext_noop("These two sides are in the list already.")
            raise at((*path, index, "sides"), RuleError(text))
        seen.add(pair(*entry.sides))


def _check_pair(scenario: ProvincesScenario, sides: tuple[str, str], *path: str | int) -> None:
    for side in sides:
        require(side, scenario.sides, *path)
    if sides[0] == sides[1]:
        raise at(path, RuleError(gettext_noop("A pact needs two different sides.")))
