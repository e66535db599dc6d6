"""Scouts look, and may be ambushed (P15 to P18)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from campaign.rules.dice import Dice, Roll
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.events import NEUTRAL, Event
from campaign.rules.provinces.encounters import Encounters, battle_begun
from campaign.rules.provinces.events import (
    MASTERS,
    AmbushCalledOff,
    ReportShared,
    Scouted,
    ScoutsSpotted,
    StealthFailed,
)
from campaign.rules.provinces.state import (
    Battle,
    Detachment,
    EncounterKind,
    ScoutReport,
    Troop,
    TurnInProgress,
)

SPECIAL_FAILURE = 19
SPECIAL_SUCCESS = 2


def scout(field: Encounters, dice: Dice) -> dict[str, dict[str, ScoutReport]]:
    """Each side's best report on each province. Ambushes are added to the field's battles."""
    best: dict[str, dict[str, ScoutReport]] = {}
    looked: set[tuple[str, str]] = set()
    for army, scouts in sorted(field.moves.scouts.items()):
        # P50: scouts are free, so a crowd of tiny armies must not buy more dice.
        if field.state.world.rules.in_points and (scouts.side, scouts.target) in looked:
            continue
        looked.add((scouts.side, scouts.target))
        report, rolls = _look(field, dice, army, scouts)
        field.events.append(
            Scouted(
                rule="P17" if report else "P15",
                audience=(scouts.side,),
                rolls=rolls,
                side=scouts.side,
                army=army,
                province=scouts.target,
                report=report,
            )
        )
        if report:
            known = best.setdefault(scouts.side, {})
            known[scouts.target] = max(report, known.get(scouts.target, report), key=_detail)
    best = _shared(field, best)
    # Announced last, so that no side's own events change their order with another's dice.
    field.events.extend(
        _announce(battle) for _, battle in sorted(field.battles.items()) if battle.ambusher
    )
    return best


def _shared(
    field: Encounters, own: dict[str, dict[str, ScoutReport]]
) -> dict[str, dict[str, ScoutReport]]:
    """P47: the sides' reports, with each ally's own wherever it is better."""
    shared = dict(own)
    for side in sorted(field.state.sides):
        known, told_by = dict(own.get(side, {})), {}
        for ally in field.state.allies(side):
            for province, report in own.get(ally, {}).items():
                if province not in known or _detail(report) > _detail(known[province]):
                    known[province], told_by[province] = report, ally
        shared[side] = known
        field.events.extend(
            ReportShared(
                rule="P47",
                audience=(side,),
                side=side,
                party=ally,
                province=province,
                report=known[province],
            )
            for province, ally in sorted(told_by.items())
        )
    return shared


def commit_ambush(
    progress: TurnInProgress, province: str, figures: Mapping[str, int] | None = None
) -> TurnInProgress:
    """Commit so many figures of each regiment; None commits all, and none calls the ambush off.

    One event is added to the end of the turn's events.
    """
    battle = progress.battles.get(province)
    if battle is None or battle.ambusher is None or not battle.awaits_commitment:
        raise RuleError(gettext_noop("No ambush here is waiting for its troops to be chosen."))
    side = battle.ambusher
    troops = battle.forces[side] if figures is None else _chosen(battle.forces[side], figures)
    battles = dict(progress.battles)
    event: Event
    if troops:
        forces = battle.forces | {side: troops}
        battles[province] = replace(battle, forces=forces, awaits_commitment=False)
        event = battle_begun(battles[province])
    else:
        del battles[province]
        event = AmbushCalledOff(
            rule="P18",
            audience=(side,),
            side=side,
            province=province,
            party=battle.opponent(side),
            lapsed=False,
        )
    return replace(progress, battles=battles, events=(*progress.events, event))


def _chosen(force: dict[str, Troop], figures: Mapping[str, int]) -> dict[str, Troop]:
    for key, count in sorted(figures.items()):
        if key not in force:
            raise RuleError(
                gettext_noop("Regiment %(regiment)s is not part of this force."), regiment=key
            )
        if not 0 <= count <= force[key].count:
            raise RuleError(
                gettext_noop("Regiment %(regiment)s can commit from 0 to %(count)s."),
                regiment=key,
                count=force[key].count,
            )
    return {key: replace(force[key], count=figures[key]) for key in force if figures.get(key)}


def _look(
    field: Encounters, dice: Dice, army: str, scouts: Detachment
) -> tuple[ScoutReport | None, tuple[Roll, ...]]:
    state, present = field.state, field.forces.get(scouts.target, ())
    parties = tuple(sorted(party for party in present if state.hostile(scouts.side, party)))
    if not parties:
        return None, ()
    race = state.world.race(state.sides[scouts.side].race)
    stealth = dice.roll(f"stealth.{army}", target=race.stealth)
    if not stealth.succeeded:
        _fail(field, army, scouts, stealth, field.by_value(scouts.target, parties)[0])
        return None, ()
    roll = dice.roll(f"scouting.{army}", target=race.scouting)
    if not roll.succeeded:
        return ScoutReport(state.turn, parties), (stealth, roll)
    troops = [troop for party in parties for troop in field.troops(scouts.target, party).values()]
    if state.world.rules.in_points:
        return ScoutReport(state.turn, parties, sum(t.value for t in troops)), (stealth, roll)
    units: Counter[str] = Counter()
    for troop in troops:
        units[troop.unit] += troop.count
    by_type = dict(sorted(units.items())) if roll.value <= SPECIAL_SUCCESS else None
    return ScoutReport(state.turn, parties, units.total(), by_type), (stealth, roll)


def _fail(field: Encounters, army: str, scouts: Detachment, stealth: Roll, party: str) -> None:
    province, discovered = scouts.target, stealth.value >= SPECIAL_FAILURE
    field.events.append(
        StealthFailed(
            rule="P16",
            audience=MASTERS,
            rolls=(stealth,),
            side=scouts.side,
            army=army,
            province=province,
            discovered=discovered,
        )
    )
    is_quiet = province not in field.battles and province not in field.invasions
    if discovered and is_quiet and not field.state.world.rules.in_points:
        forces = {party: field.troops(province, party), scouts.side: _troops(field, army, scouts)}
        field.battles[province] = Battle(
            province=province,
            turn=field.state.turn,
            kind=EncounterKind.AMBUSH,
            forces=dict(sorted(forces.items())),
            ambusher=party,
            awaits_commitment=party != NEUTRAL,
        )


def _troops(field: Encounters, army: str, scouts: Detachment) -> dict[str, Troop]:
    troops = {}
    for key, count in scouts.regiments.items():
        regiment = field.moves.armies[army].regiments[key]
        unit = field.state.world.units[regiment.unit]
        items = regiment.items if count == regiment.count else 0
        troops[key] = Troop(army, regiment.unit, unit.kind, unit.cost, count, items)
    return troops


def _announce(battle: Battle) -> Event:
    side = battle.ambusher
    if side is None or not battle.awaits_commitment:
        return battle_begun(battle)
    return ScoutsSpotted(
        rule="P18",
        audience=(side,),
        side=side,
        province=battle.province,
        party=battle.opponent(side),
    )


def _detail(report: ScoutReport) -> int:
    return (report.headcount is not None) + (report.units is not None)
