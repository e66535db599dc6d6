"""What games add to a side's score (P55), in a war or a league."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from campaign.rules.errors import gettext_noop
from campaign.rules.house_rules import Numbers, house_rule
from campaign.rules.schema import Count, Model


class ScoreFor(Model):
    win: Count = 0
    draw: Count = 0
    loss: Count = 0

    def __bool__(self) -> bool:
        return bool(self.win or self.draw or self.loss)


@dataclass(frozen=True, slots=True)
class Game:
    """A battle that was played out. A draw has no `winner`."""

    parties: tuple[str, ...]
    winner: str | None


def earned_by(games: Iterable[Game], worth: ScoreFor) -> Counter[str]:
    """The score of each party that has any from these games."""
    earned: Counter[str] = Counter()
    for game in games:
        for party in game.parties:
            if game.winner is None:
                earned[party] += worth.draw
            else:
                earned[party] += worth.win if party == game.winner else worth.loss
    return +earned


def score_for_rule(
    rule: str = "", group: str = "", applies: Callable[[Any], object] | None = None
) -> ScoreFor:
    """Declare `score_for` among a rule system's house rules."""
    return house_rule(
        ScoreFor(),
        Numbers(
            {
                "win": gettext_noop("A win"),
                "draw": gettext_noop("A draw"),
                "loss": gettext_noop("A loss"),
            }
        ),
        gettext_noop("Score for each game"),
        gettext_noop("It is added to the score of a side's provinces."),
        rule=rule,
        group=group,
        applies=applies,
    )
