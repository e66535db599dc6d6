"""The grid's house rules."""

from dataclasses import dataclass

from campaign.rules.errors import gettext_noop
from campaign.rules.house_rules import Number, house_rule


@dataclass(frozen=True, slots=True)
class Rules:
    max_hits: int = house_rule(
        3,
        Number(form_most=100, stepper=True),
        gettext_noop("A soldier's hits"),
        gettext_noop("How many an unhurt soldier has. Rest heals up to this."),
        rule="G1",
        listed=False,
    )
    wins_per_rank: int = house_rule(
        1,
        Number(form_most=100, stepper=True),
        gettext_noop("Victories for a rank"),
        gettext_noop("How many battles an officer must win to be promoted."),
        rule="G10",
        listed=False,
    )
    forts_to_win: int | None = house_rule(
        None,
        Number(form_most=1000),
        gettext_noop("Fortifications to win"),
        gettext_noop("A side that holds this many wins. Leave it empty for no such goal."),
        rule="G15",
        listed=False,
    )
    last_turn: int | None = house_rule(
        None,
        Number(form_most=1000),
        gettext_noop("The last turn"),
        gettext_noop("After it the most fortifications win. Leave it empty to play on."),
        rule="G15",
        listed=False,
    )
