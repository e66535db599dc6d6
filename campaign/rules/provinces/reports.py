"""What players and masters say of a battle (P24, P28)."""

from dataclasses import dataclass, field
from enum import StrEnum

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.provinces.state import Battle, Troop

BATTLE_TURNS = 8
FIRST_TURN_TO_WITHDRAW = 4


class End(StrEnum):
    FIELD = "field"
    MELEE = "melee"
    RESERVE = "reserve"
    LEFT = "left"


class Result(StrEnum):
    DRAW = "draw"
    VICTORY = "victory"
    ROUT = "rout"


@dataclass(frozen=True, slots=True, kw_only=True)
class RegimentReport:
    """How one regiment ended a battle.

    `left` is the battle turn. It and `panic` go with the end LEFT only.
    """

    fallen: int = 0
    end: End = End.FIELD
    left: int | None = None
    panic: bool = False

    @property
    def deserted(self) -> bool:
        return self.left is not None and (self.panic or self.left < FIRST_TURN_TO_WITHDRAW)

    @property
    def withdrew(self) -> bool:
        return self.left is not None and not self.deserted


@dataclass(frozen=True, slots=True, kw_only=True)
class Half:
    """One party's half of a report. A regiment left out ended on the field, unhurt.

    `crossed` matters only for an attacker (P27), and `withdraw` only after a Draw (P31).
    """

    regiments: dict[str, RegimentReport] = field(default_factory=dict)
    crossed: bool = True
    withdraw: bool = False
    refuge: str | None = None

    def of(self, regiment: str) -> RegimentReport:
        return self.regiments.get(regiment) or RegimentReport()


@dataclass(frozen=True, slots=True)
class Verdict:
    result: Result
    winner: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ProvinceReport:
    """A battle's whole report.

    `halves` is by party. `wounded` is a master's number, by regiment, in place of the dice.

    In a war in points the `verdict` is the report, and the halves hold only the parties' choices.
    """

    halves: dict[str, Half]
    verdict: Verdict | None = None
    wounded: dict[str, int] = field(default_factory=dict)


def check_regiments(troops: dict[str, Troop], half: Half) -> None:
    for regiment, report in sorted(half.regiments.items()):
        if regiment not in troops:
            raise RuleError(
                gettext_noop("Regiment %(regiment)s is not part of this force."), regiment=regiment
            )
        check_regiment(regiment, troops[regiment], report)


def check_regiment(regiment: str, troop: Troop, report: RegimentReport) -> None:
    if not 0 <= report.fallen <= troop.count:
        raise RuleError(
            gettext_noop("Regiment %(regiment)s: the fallen must be from 0 to %(count)s."),
            regiment=regiment,
            count=troop.count,
        )
    if report.end == End.RESERVE and report.fallen:
        raise RuleError(
            gettext_noop("Regiment %(regiment)s stayed in the reserve, where nobody falls."),
            regiment=regiment,
        )
    if report.end == End.LEFT and not 1 <= (report.left or 0) <= BATTLE_TURNS:
        raise RuleError(
            gettext_noop(
                "Regiment %(regiment)s: give the battle turn on which it left, from 1 to %(last)s."
            ),
            regiment=regiment,
            last=BATTLE_TURNS,
        )
    if report.end != End.LEFT and (report.left is not None or report.panic):
        raise RuleError(
            gettext_noop(
                "Regiment %(regiment)s did not leave the table, "
                "so it has no turn of leaving and no panic."
            ),
            regiment=regiment,
        )


def check_verdict(battle: Battle, verdict: Verdict) -> None:
    if verdict.result == Result.DRAW:
        if verdict.winner is not None:
            raise RuleError(gettext_noop("A Draw has no winner."))
    elif verdict.winner not in battle.forces:
        raise RuleError(gettext_noop("The winner must be one of the two parties to the battle."))
