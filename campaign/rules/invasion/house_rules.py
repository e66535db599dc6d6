"""The ladder's house rules, for an invasion campaign and a province war alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator

from campaign.rules.errors import gettext_noop
from campaign.rules.house_rules import Kind, Number, YesOrNo, house_rule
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
    )
    garrison_holds: int = house_rule(
        1,
        Number(form_most=9, stepper=True),
        gettext_noop("Times a garrison must hold"),
        gettext_noop("Once it has held so often, the invasion resumes."),
    )
    capital_fortress: bool = house_rule(
        True,
        YesOrNo(),
        gettext_noop("The capital counts as a fortress"),
        gettext_noop("An assault on it then has 90 minutes, not 120."),
    )
    max_repeats: int | None = house_rule(
        None,
        Number(least=0, form_most=99, empty="∞"),
        gettext_noop("Most repeats of one map"),
        gettext_noop("One more, and the invasion is abandoned. Leave it empty for no cap."),
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "garrisons", garrison_line(self.garrisons))
