"""A side that a master adds while the campaign is under way."""

from io import BytesIO

import pytest

from campaign.core.models import Step
from campaign.core.refusals import Refusal
from campaign.core.rulesets import turn_ruleset_of
from campaign.core.sides import MOST_SIDES
from campaign.grid.models import Board
from campaign.history import archive
from campaign.setup.actions.editing import Edit
from campaign.setup.actions.sides import add_late
from campaign.setup.latecomers import Landing
from campaign.turns.actions.records import replay
from tests.history.play import pass_turns, roll_back
from tests.invasions.play import make_league, open_duel
from tests.orders.test_sheets import squads, war
from tests.support.cast import make_seat
from tests.support.forms import fields_of
from tests.support.war import attack, fight, move


@pytest.fixture(params=[war, squads])
def game(request, db):
    return request.param().cast


def add(cast, name="Latecomers", **landing):
    side = add_late(Edit(cast.master, "New members"), name, Landing(**landing))
    cast.campaign.refresh_from_db()
    return side


def troops(campaign, side):
    return sorted(each.name for each in turn_ruleset_of(campaign).commands([side]))


def test_a_late_side_plays_and_its_campaign_replays_and_exports(game, client_of):
    campaign = game.campaign
    pass_turns(game)
    client, url = client_of(game.master), campaign.url("setup:add_side")
    sent = fields_of(client.get(url)) | {"name": "Latecomers", "race": "men", "reason": "Late"}
    assert [client.post(url, sent).status_code for _ in range(2)] == [302, 422]
    side = campaign.sides.get(name="Latecomers")
    assert troops(campaign, side)
    pass_turns(game)
    late = client_of(make_seat(campaign, "Late", side.key))
    for page in [("turns:home",), ("turns:report", 1), ("turns:report", 2), ("history:replay",)]:
        assert late.get(campaign.url(*page)).status_code == 200
    assert all(replay(step) == step.after for step in Step.objects.exclude(kind="open"))
    file = BytesIO()
    archive.export_for(game.master, file)
    copy = archive.load(BytesIO(file.getvalue()), game.master.user).campaign
    assert troops(copy, copy.sides.get(key=side.key)) == troops(campaign, side)
    assert copy.sides.get(key=side.key).arrival.state == side.arrival.state


def test_a_roll_back_to_before_its_arrival_brings_it_in_again(game):
    pass_turns(game, 2)
    side = add(game)
    arrived = troops(game.campaign, side)
    for number in (3, 2, 2, 1):
        roll_back(game, number)
        side.refresh_from_db()
        assert (troops(game.campaign, side), side.is_out) == (arrived, False)
    pass_turns(game)
    assert troops(game.campaign, side) == arrived


def test_land_that_was_contested_then_is_not_given_again(cast):
    move(cast, red={"r1": attack("c")})
    side = add(cast, capital="b")
    assert [each.key for each in side.provinces.all()] == ["b"]
    roll_back(cast, 1)
    assert cast.campaign.provinces.get(key="b").owner == cast.player.side
    assert not troops(cast.campaign, side)


@pytest.mark.parametrize(
    ("landing", "why"),
    [
        ({"capital": "b"}, "has troops"),
        ({"capital": "f"}, "all of another side's land"),
        ({"name": "reds"}, "Another one has this name"),
    ],
)
def test_a_refused_side_leaves_nothing_behind(cast, landing, why):
    with pytest.raises(Refusal, match=why):
        add(cast, **landing)
    assert cast.campaign.sides.count() == 3


def test_it_waits_for_the_battles_to_end(cast):
    fight(cast)
    with pytest.raises(Refusal, match="next turn"):
        add(cast)


def test_a_league_gives_it_land_that_is_not_being_invaded(db):
    cast = make_league()
    open_duel(cast)
    cast.campaign.invasions.update(province="d")
    with pytest.raises(Refusal, match="a fight"):
        add(cast, capital="d")
    side = add(cast, capital="e", provinces=3)
    assert [each.key for each in side.provinces.all()] == ["e"]


def test_every_side_up_to_the_limit_has_its_own_look(db):
    cast = squads().cast
    Board.objects.update(width=12, height=12)
    for number in range(MOST_SIDES - cast.campaign.sides.count()):
        add(cast, f"Side {number}")
    for field in ("colour", "emblem"):
        assert len(set(cast.campaign.sides.values_list(field))) == 24
