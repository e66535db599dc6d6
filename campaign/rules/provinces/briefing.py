"""What one party is told of its battle (P23, P53), and the check of its half of the report."""

from dataclasses import dataclass
from typing import Literal

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.house_rules import Column
from campaign.rules.provinces.judging import column_for
from campaign.rules.provinces.refuges import check_refuge, legal_refuges
from campaign.rules.provinces.reports import BATTLE_TURNS, Half, check_regiments
from campaign.rules.provinces.state import Battle, Bonus, EncounterKind, Troop, TurnInProgress
from campaign.rules.provinces.views import is_told_of


@dataclass(frozen=True, slots=True)
class Deployment:
    """The least distances at which a party deploys, in steps."""

    from_edge: int | None
    from_enemy: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Briefing:
    """What one party is told of its battle.

    `crossing` is how P27's question is put to an attacker, and None for anyone else.

    A meeting engagement has no `deployment`: the master writes one.
    """

    province: str
    kind: EncounterKind
    party: str
    opponent: str
    attacker: str | None
    ambusher: str | None
    awaits_commitment: bool
    carried: bool
    values: dict[str, int]
    regiments: dict[str, Troop]
    column: int
    limits: Column
    refuges: tuple[str, ...]
    crossing: Literal["any", "every"] | None
    deployment: Deployment | None
    battle_turns: int = BATTLE_TURNS


@dataclass(frozen=True, slots=True, kw_only=True)
class PointsBriefing:
    """The same in a war in points. Only the party's own `armies` and `bonuses` are in it."""

    province: str
    kind: EncounterKind
    party: str
    attacker: str | None
    carried: bool
    values: dict[str, int]
    table: dict[str, int]
    armies: dict[str, Troop]
    bonuses: tuple[Bonus, ...]
    refuges: tuple[str, ...]
    leaves_after_draw: bool


def brief_in_points(progress: TurnInProgress, province: str, party: str) -> PointsBriefing:
    battle, rules = _battle_of(progress, province, party), progress.state.world.rules
    return PointsBriefing(
        province=province,
        kind=battle.kind,
        party=party,
        attacker=battle.attacker,
        carried=battle.carried,
        values=battle.values,
        table=battle.table,
        armies=battle.forces[party],
        bonuses=battle.bonuses[party],
        refuges=legal_refuges(progress, province, party),
        leaves_after_draw=rules.after_draw == "attacker_leaves" and party == battle.attacker,
    )


def brief(progress: TurnInProgress, province: str, party: str) -> Briefing:
    battle, rules = _battle_of(progress, province, party), progress.state.world.rules
    column = column_for(rules, max(battle.values.values()))
    return Briefing(
        province=province,
        kind=battle.kind,
        party=party,
        opponent=battle.opponent(party),
        attacker=battle.attacker,
        ambusher=battle.ambusher,
        awaits_commitment=battle.awaits_commitment,
        carried=battle.carried,
        values=battle.values,
        regiments=battle.forces[party],
        column=column,
        limits=rules.table[column],
        refuges=() if battle.ambusher else legal_refuges(progress, province, party),
        crossing=rules.crossing if party == battle.attacker else None,
        deployment=_deployment(battle, party),
    )


def check_half(progress: TurnInProgress, province: str, party: str, half: Half) -> None:
    check_regiments(_battle_of(progress, province, party).forces[party], half)
    check_refuge(progress, province, party, half.refuge)


def _battle_of(progress: TurnInProgress, province: str, party: str) -> Battle:
    battle = progress.battles.get(province)
    if battle is None or not is_told_of(battle, party):
        raise RuleError(gettext_noop("This party has no battle here."))
    return battle


def _deployment(battle: Battle, party: str) -> Deployment | None:
    if battle.kind == EncounterKind.AMBUSH:
        return Deployment(None, 20) if party == battle.ambusher else Deployment(25, None)
    return Deployment(15, 24) if battle.kind == EncounterKind.ATTACK else None
