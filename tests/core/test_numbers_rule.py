from dataclasses import dataclass

from campaign.core.house_rules import HouseRulesForm
from campaign.rules.score import Game, ScoreFor, earned_by, score_for_rule
from tests.support.forms import untouched


@dataclass(frozen=True)
class Rules:
    score_for: ScoreFor = score_for_rule()


def posted(current, **typed):
    return HouseRulesForm(current, untouched(HouseRulesForm(current)).dict() | typed)


def test_each_number_has_a_box_and_an_empty_one_takes_its_default():
    form = posted(Rules(ScoreFor(draw=1, loss=2)), score_for_win="3", score_for_loss="")
    assert form.is_valid()
    assert form.chosen.score_for == ScoreFor(win=3, draw=1)
    assert list(form.changes()) == ["Score for each game: a draw 1, a loss 2 → a win 3, a draw 1"]


def test_a_bad_number_is_refused_and_kept():
    form = posted(Rules(), score_for_win="-1")
    assert "score_for" in form.errors
    assert untouched(form)["score_for_win"] == "-1"


def test_games_are_added_up_by_party():
    games = [Game(("a", "b"), "a"), Game(("a", "c"), None)]
    assert earned_by(games, ScoreFor(win=3, draw=1)) == {"a": 4, "c": 1}
