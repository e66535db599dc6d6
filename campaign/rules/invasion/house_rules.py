"""The ladder's house rules, for an invasion campaign and a province war alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from campaign.rules.errors import gettext_noop
from campaign.rules.house_rules import Kind, Number, OneOf, YesOrNo, house_rule
from campaign.rules.invasion import stages
from campaign.rules.schema import Invalid, Whole

GARRISONS = 3


def garrison_line(numbers: Iterable[int]) -> tuple[int, ...]:
    """I9: check the garrisons' stages, and put them in the order in which they are fought."""
    line = tuple(sorted(numbers, reverse=True))
    if not len(line) == len(set(line) & set(stages.LINE[:-1])) == GARRISONS:
        raise Invalid(gettext_noop("Garrisons stand on three different stages of 1–4 and 6–10."))
    return line


class GarrisonStages(Kind):
    def key_type(self, annotation: Any) -> Any:
        return Annotated[tuple[Whole, ...], AfterValidator(garrison_line)]


def _on_the_ladder(rules: "Rules") -> bool:
    return rules.series is None


@dataclass(frozen=True, slots=True)
class Rules:
    garrisons: tuple[int, ...] = house_rule(
        (10, 6, 2),
        GarrisonStages(),
        gettext_noop("Garrisons"),
        gettext_noop(
            "Three stages. If the siege of the capital is lifted, the defender must take "
            "the invader's garrisons there, starting nearest the capital."
        ),
        applies=_on_the_ladder,
    )
    garrison_holds: int = house_rule(
        1,
        Number(form_most=9, stepper=True),
        gettext_noop("Times a garrison must hold"),
        gettext_noop("Once it has held so often, the invasion resumes."),
        applies=_on_the_ladder,
    )
    capital_fortress: bool = house_rule(
        True,
        YesOrNo(),
        gettext_noop("The capital counts as a fortress"),
        gettext_noop("An assault on it then has 90 minutes, not 120."),
        applies=_on_the_ladder,
    )
    max_repeats: int | None = house_rule(
        None,
        Number(least=0, form_most=99, empty="∞"),
        gettext_noop("Most repeats of one map"),
        gettext_noop("One more, and the invasion is abandoned. Leave it empty for no cap."),
        applies=_on_the_ladder,
    )
    series: int | None = house_rule(
        None,
        Number(form_most=9),
        gettext_noop("Wins that decide an invasion"),
        gettext_noop(
            "With 1, a single game decides it, and with 2 the best of three. "
            "Leave it empty for the long road to the capital."
        ),
    )
    series_draw: Literal["replay", "defender"] = house_rule(
        "replay",
        OneOf(
            {
                "replay": gettext_noop("It is played again"),
                "defender": gettext_noop("It counts for the defender"),
            }
        ),
        gettext_noop("A drawn game"),
        gettext_noop("What a draw does to the series. In the score it is a draw either way."),
        applies=lambda rules: rules.series,
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "garrisons", garrison_line(self.garrisons))
