"""From a report to a result (P25 to P28)."""

from dataclasses import dataclass

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.attrition import attrition_of
from campaign.rules.provinces.house_rules import Column, Rules
from campaign.rules.provinces.reports import (
    Half,
    ProvinceReport,
    Result,
    Verdict,
    check_regiments,
    check_verdict,
)
from campaign.rules.provinces.state import Battle, Troop


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgement:
    """A battle's result, and how it was reached.

    `column` indexes the table, and `row` is its cell, None where the masters decide.

    `result` and `winner` are what counts, after P27 (`never_crossed`) and any verdict.
    `ahead` is the party with the smaller losses.

    In a war in points no table is read: the result is as reported, and gives the `losses` (P52).
    """

    values: dict[str, int]
    losses: dict[str, int]
    difference: int
    ahead: str | None
    column: int
    limits: Column
    row: Result | None
    never_crossed: bool
    by_verdict: bool
    result: Result | None
    winner: str | None
    needs_approval: bool

    @property
    def needs_verdict(self) -> bool:
        return self.result is None

    def lost(self, party: str) -> bool:
        return self.winner is not None and self.winner != party


def judge(rules: Rules, battle: Battle, report: ProvinceReport) -> Judgement:
    _check(battle, report)
    if rules.in_points:
        return _as_reported(rules, battle, report.verdict)
    values = battle.values
    losses = {party: losses_of(battle.forces[party], report.halves[party]) for party in values}
    difference = max(losses.values()) - min(losses.values())
    ahead = min(losses, key=losses.__getitem__) if difference else None
    column = column_for(rules, max(values.values()))
    row = _row(rules.table[column], difference)

    result, winner = row, ahead if row in (Result.VICTORY, Result.ROUT) else None
    never_crossed = (
        winner is not None and winner == battle.attacker and not report.halves[winner].crossed
    )
    if report.verdict:
        result, winner = report.verdict.result, report.verdict.winner
    elif never_crossed:
        result, winner = Result.DRAW, None
    winner_is_wiped_out = winner is not None and not _any_standing(
        battle.forces[winner], report.halves[winner]
    )
    return Judgement(
        values=values,
        losses=losses,
        difference=difference,
        ahead=ahead,
        column=column,
        limits=rules.table[column],
        row=row,
        never_crossed=never_crossed and not report.verdict,
        by_verdict=report.verdict is not None,
        result=result,
        winner=winner,
        needs_approval=winner_is_wiped_out and not report.verdict,
    )


def _as_reported(rules: Rules, battle: Battle, verdict: Verdict | None) -> Judgement:
    losses = {
        party: sum(attrition_of(rules.attrition, battle, verdict, party).values()) if verdict else 0
        for party in battle.parties
    }
    return Judgement(
        values=battle.values,
        losses=losses,
        difference=0,
        ahead=None,
        column=0,
        limits=Column(None),
        row=None,
        never_crossed=False,
        by_verdict=False,
        result=verdict.result if verdict else None,
        winner=verdict.winner if verdict else None,
        needs_approval=False,
    )


def losses_of(troops: dict[str, Troop], half: Half) -> int:
    return sum(
        troop.cost * (troop.count if half.of(key).deserted else half.of(key).fallen)
        for key, troop in troops.items()
    )


def column_for(rules: Rules, value: int) -> int:
    return next(
        index
        for index, column in enumerate(rules.table)
        if column.up_to is None or value <= column.up_to
    )


def _row(column: Column, difference: int) -> Result | None:
    if column.draw is None or column.victory is None:
        return None
    if difference <= column.draw:
        return Result.DRAW
    return Result.VICTORY if difference <= column.victory else Result.ROUT


def _any_standing(troops: dict[str, Troop], half: Half) -> bool:
    return any(
        half.of(key).fallen < troop.count and not half.of(key).deserted
        for key, troop in troops.items()
    )


def _check(battle: Battle, report: ProvinceReport) -> None:
    if report.halves.keys() != battle.forces.keys():
        raise RuleError(gettext_noop("A report needs one half from each party to the battle."))
    for party in battle.parties:
        check_regiments(battle.forces[party], report.halves[party])
    if report.verdict:
        check_verdict(battle, report.verdict)
    if any(number < 0 for number in report.wounded.values()):
        raise RuleError(gettext_noop("The number of wounded cannot be negative."))
