"""The small war of `tests.support.war`, in points."""

import pytest

from campaign.battles.actions import playing
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.provinces.battles.points_records import GameReport
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.turns.actions import mastering
from tests.support import war
from tests.support.cast import seat_again

HOUSE = {"armies": "points", "support_bonus": 10, "score_for": {"win": 3, "draw": 1}}
SCENARIO = {
    "rules": HOUSE | {"terrains": {"hills": {"defence": 5}}},
    "words": {"game": "Iron Tide", "briefing": "Play **six** rounds."},
    "races": {},
    "units": {},
    "sides": {
        "red": {"name": "Reds", "treasury": 300},
        "blue": {"name": "Blues"},
        "green": {"name": "Greens"},
    },
    "provinces": war.SCENARIO["provinces"]
    | {"d": war.SCENARIO["provinces"]["d"] | {"terrain": "hills", "score": 3, "note": "The mill."}},
    "armies": {
        "r1": {"side": "red", "at": "b", "points": 2000},
        "r2": {"side": "red", "at": "b", "points": 200},
        "b1": {"side": "blue", "at": "d", "points": 1500},
    },
}


def make_points_war(scenario=None, **settings):
    return war.make_war(SCENARIO | (scenario or {}), **settings)


def in_points(cast):
    """The same people in such a war, which has started."""
    campaign = Campaign.objects.create(name="In Points", ruleset="provinces", schedule="interval")
    ruleset_of(campaign).load(campaign, war.SCENARIO | SCENARIO)
    cast = seat_again(cast, campaign)
    mastering.start(cast.master)
    war.tick(campaign)
    return cast


@pytest.fixture
def points_cast(built_once):
    return built_once(make_points_war)


def game(result, winner=None):
    return codec.dump(GameReport(rules.Verdict(rules.Result(result), winner)))


def play(cast, result, winner=None):
    """Red attacks Dale and reports; blue confirms."""
    return finish(cast, war.fight(cast), result, winner)


def finish(cast, battle, result, winner=None):
    battle.party("blue").players.set([cast.enemy])
    playing.report(cast.player, battle, game(result, winner), "", battle.revision)
    war.confirm(battle, cast.enemy)
    war.tick(cast.campaign)
    return war.battle_at(cast, "d")
