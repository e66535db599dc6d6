"""A battle's report, and its check (G10)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.grid.state import Battle, Squad, State
from campaign.rules.grid.terms import Result


@dataclass(frozen=True, slots=True)
class Losses:
    """What one squad lost.

    `soldiers` are each one's hits left, 0 for the dead; None means that all are as they were.
    """

    officer: bool = False
    standard: bool = False
    soldiers: tuple[int, ...] | None = None
    virtual: int = 0

    @property
    def fatal(self) -> bool:
        """Whether anybody died. Wounds do not count."""
        return bool(self.officer or self.standard or self.virtual or 0 in (self.soldiers or ()))

    def taken_by(self, squad: Squad) -> Squad:
        soldiers = squad.soldiers
        if self.soldiers is not None:
            left = zip(soldiers, self.soldiers, strict=True)
            soldiers = tuple(replace(soldier, hits=hits) for soldier, hits in left if hits)
        return replace(
            squad,
            rank=None if self.officer else squad.rank,
            wins=0 if self.officer else squad.wins,
            standard=squad.standard and not self.standard,
            officer_name="" if self.officer else squad.officer_name,
            bearer_name="" if self.standard else squad.bearer_name,
            soldiers=soldiers,
            virtual=squad.virtual - self.virtual,
        )


@dataclass(frozen=True, slots=True)
class GridReport:
    winner: str | None = None  # None is a draw
    losses: Mapping[str, Losses] = field(default_factory=dict)


def check_report(state: State, battle: Battle, report: GridReport) -> None:
    """Raise RuleError at the first fault."""
    if report.winner is not None and report.winner not in battle.parties:
        raise RuleError(
            gettext_noop("“%(side)s” did not fight in this battle."), side=report.winner
        )
    fighters = {squad.id: squad for squad in state.fighters(battle)}
    for key, losses in report.losses.items():
        if key not in fighters:
            raise RuleError(gettext_noop("“%(squad)s” is not a squad in this battle."), squad=key)
        check_losses(fighters[key], losses)


def check_losses(squad: Squad, losses: Losses) -> None:
    name = squad.name or squad.id
    if losses.officer and not squad.rank:
        raise RuleError(gettext_noop("“%(squad)s” has no officer to lose."), squad=name)
    if losses.standard and not squad.standard:
        raise RuleError(gettext_noop("“%(squad)s” has no standard-bearer to lose."), squad=name)
    if not 0 <= losses.virtual <= squad.virtual:
        text = gettext_noop("Virtual fighters lost by “%(squad)s” must be from 0 to %(most)s.")
        raise RuleError(text, squad=name, most=squad.virtual)
    if losses.soldiers is None:
        return
    if len(losses.soldiers) != len(squad.soldiers):
        text = gettext_noop("Give the hits of every soldier of “%(squad)s”: %(count)s in all.")
        raise RuleError(text, squad=name, count=len(squad.soldiers))
    for index, (soldier, hits) in enumerate(zip(squad.soldiers, losses.soldiers, strict=True)):
        if not 0 <= hits <= soldier.hits:
            text = gettext_noop(
                "Hits left to soldier %(soldier)s of “%(squad)s” must be from 0 to %(most)s."
            )
            raise RuleError(text, soldier=soldier.name or index + 1, squad=name, most=soldier.hits)


def result_of(state: State, battle: Battle, report: GridReport) -> Result:
    if report.winner is None:
        return Result.DRAW
    winners = state.fighters(battle, report.winner)
    bled = any(report.losses.get(squad.id, Losses()).fatal for squad in winners)
    return Result.VICTORY if bled else Result.ROUT
