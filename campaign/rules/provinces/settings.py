"""What a campaign may set for itself."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import Literal

from campaign.rules import invasion as ladder
from campaign.rules.errors import RuleError, gettext_noop


class UnitKind(StrEnum):
    WARRIOR = "warrior"
    HERO = "hero"
    MONSTER = "monster"


@dataclass(frozen=True, slots=True)
class Column:
    """A column of the result table (P26), for values `up_to` inclusive; None in the last one.

    `draw` and `victory` are the greatest differences in losses that give those results.
    Without them the masters decide.
    """

    up_to: int | None
    draw: int | None = None
    victory: int | None = None


STANDARD_TABLE = (
    Column(300),
    Column(500, 20, 85),
    Column(750, 30, 120),
    Column(1000, 40, 160),
    Column(1500, 60, 200),
    Column(None, 100, 250),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    head_on: Literal["battle", "pass"] = "battle"
    loser_reserve: Literal["lost", "retreats"] = "lost"
    wounded_kinds: tuple[UnitKind, ...] = (UnitKind.WARRIOR,)
    fog: Literal["full", "owners", "none"] = "full"
    table: tuple[Column, ...] = STANDARD_TABLE
    crossing: Literal["any", "every"] = "any"
    provinces_to_win: int | None = None
    last_turn: int | None = None
    army_value_cap: int | None = None
    minimum_income: int = 0
    invasion: ladder.Rules = field(default_factory=ladder.Rules)

    def __post_init__(self) -> None:
        _check_limits([column.up_to for column in self.table])
        for number, column in enumerate(self.table, 1):
            _check_rows(number, column)


def _check_limits(limits: list[int | None]) -> None:
    bounded = [limit for limit in limits if limit is not None]
    if limits != [*bounded, None] or any(low >= high for low, high in pairwise(bounded)):
        raise RuleError(
            gettext_noop("The result table's columns must rise, and only the last has no limit.")
        )


def _check_rows(number: int, column: Column) -> None:
    if column.draw is None and column.victory is None:
        return
    if column.draw is None or column.victory is None or not 0 <= column.draw <= column.victory:
        raise RuleError(
            gettext_noop(
                "Column %(number)s of the result table needs a limit for a Draw "
                "and one at least as high for a Victory, or neither."
            ),
            number=number,
        )
