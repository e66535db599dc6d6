"""A league of single games: claims of free land, far challenges and the score."""

from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest
from django.db.models import F

from campaign.battles.actions import playing
from campaign.core.refusals import Refusal
from campaign.core.registry import duties_of
from campaign.friendlies.actions import arranging
from campaign.history import archive
from campaign.invasions import claims, league
from campaign.invasions.actions import claiming, opening, ruling
from campaign.invasions.house_rules import rules_of
from campaign.invasions.models import Claim
from campaign.map.actions import store_map
from campaign.map.models import ScoreAward
from campaign.rules import codec
from campaign.rules.invasion import Rules
from campaign.rules.provinces.scenario import ProvinceEntry
from campaign.rules.score import ScoreFor
from tests.invasions.play import Duel, make_league
from tests.support.cast import tick

# One road: two free provinces, the reds, three of the blues, a free one, and the greens.
ROAD = {
    "far": None,
    "near": None,
    "r": "red",
    "b1": "blue",
    "b2": "blue",
    "b3": "blue",
    "gap": None,
    "g": "green",
}


def make_conquest():
    cast = make_league(ladder=Rules(series=1), claims_a_week=1, far_challenges=True)
    keys = list(ROAD)
    road = {
        key: ProvinceEntry(owner=ROAD[key], borders=keys[n + 1 : n + 2])
        for n, key in enumerate(keys)
    }
    store_map(cast.campaign, road, None)
    return cast


@pytest.fixture
def cast(built_once):
    return built_once(make_conquest)


def play(cast, province, *outcomes):
    duel = Duel(cast, opening.declare(cast.player, province))
    duel.fight(*outcomes)
    return duel


def change(cast, **rules):
    cast.campaign.rules = codec.dump(replace(rules_of(cast.campaign), **rules))
    cast.campaign.save(update_fields=["rules"])


def unspent(cast):
    wins = claims.unspent_wins(cast.campaign).get(cast.player.side_id, [])
    return [win.battle.key for win in wins]


def owner(cast, province):
    return cast.campaign.provinces.values_list("owner__key", flat=True).get(key=province)


def undo(duel):
    ruling.undo(duel.cast.master, duel.invasion, duel.invasion.last_result_key(), "A slip")
    tick(duel.campaign)


def targets(cast, side):
    found = league.targets(cast.campaign, cast.campaign.sides.get(key=side))
    return {province.key for province in found}


def test_a_win_claims_one_province_on_the_border(cast, client_of):
    play(cast, "b1", "invader")
    (win,) = unspent(cast)
    assert [duty.seat for duty in duties_of(cast.campaign, [cast.player, cast.enemy])] == [
        cast.player
    ]
    for seat, province in ((cast.player, "far"), (cast.player, "b2"), (cast.enemy, "gap")):
        with pytest.raises(Refusal):
            claiming.claim(seat, province, win)
    client = client_of(cast.player)
    assert f'value="{win}"' in client.get(cast.campaign.get_absolute_url()).text
    for province in ("near", "far"):  # the second comes from a stale page
        client.post(cast.campaign.url("invasions:claim"), {"province": province, "win": win})
    assert (owner(cast, "near"), owner(cast, "far"), unspent(cast)) == ("red", None, [])


def win_a_friendly(cast, rival):
    cast.campaign.has_friendlies = True
    cast.campaign.save(update_fields=["has_friendlies"])
    battle = arranging.record(cast.player, rival, "won")
    playing.confirm(rival, battle, battle.revision)
    return battle


def test_a_friendly_claims_land_unless_it_is_within_a_side_or_struck_out(cast):
    win_a_friendly(cast, cast.teammate)
    assert unspent(cast) == []
    battle = win_a_friendly(cast, cast.enemy)
    claiming.claim(cast.player, "near", battle.key)
    tick(cast.campaign)
    assert owner(cast, "near") == "red"
    arranging.strike_out(cast.master, battle.friendly, "Never played")
    tick(cast.campaign)
    assert owner(cast, "near") is None


def test_the_friendlies_page_says_that_a_win_claims_land(cast, client_of):
    win_a_friendly(cast, cast.enemy)
    client, address = client_of(cast.player), cast.campaign.url("friendlies:list")
    assert "claims a free province. Such wins in a week: up to 1." in client.get(address).text
    change(cast, claims_a_week=None)
    assert "claims a free province" not in client.get(address).text


def test_the_limit_counts_each_weeks_wins_and_a_claim_keeps(cast):
    first = play(cast, "b1", "invader")
    play(cast, "b2", "invader")
    assert len(unspent(cast)) == 1
    first.invasion.battles.update(settled_at=F("settled_at") - timedelta(weeks=1))
    assert len(unspent(cast)) == 2
    change(cast, claims_a_week=None)
    assert unspent(cast) == []


def test_a_side_with_no_free_land_on_its_border_claims_anywhere(cast):
    cast.campaign.provinces.filter(key="near").update(owner=cast.enemy.side)
    assert {each.key for each in claims.free_land(cast.campaign, cast.player.side)} == {
        "far",
        "gap",
    }


def test_a_struck_out_win_gives_its_land_back(cast):
    duel = play(cast, "b1", "invader")
    claiming.claim(cast.player, "near", *unspent(cast))
    undo(duel)
    assert (owner(cast, "near"), owner(cast, "b1"), Claim.objects.count()) == (None, "blue", 0)


def test_land_that_cannot_go_back_costs_the_next_win(cast):
    duel = play(cast, "b1", "invader")
    claiming.claim(cast.player, "near", *unspent(cast))
    opening.open_on_the_map(cast.master, cast.enemy.side, "near", "")
    undo(duel)
    duel.fight("invader")
    assert (owner(cast, "near"), unspent(cast)) == ("red", [])
    assert not claims.unearned(cast.campaign).exists()


def test_only_a_side_with_no_free_neighbour_reaches_further(cast):
    assert targets(cast, "red") == {"b1"}
    assert targets(cast, "green") == {"r", "b1", "b2", "b3"}
    opening.open_invasion(
        cast.master, cast.enemy.side, cast.campaign.sides.get(key="green"), "Ford"
    )
    assert targets(cast, "red") == {"b1"}
    gold = cast.campaign.sides.create(key="gold", name="Golds")
    cast.campaign.provinces.filter(key="far").update(owner=gold)
    assert targets(cast, "red") == {"b1", "far"}
    change(cast, far_challenges=False)
    assert targets(cast, "red") == {"b1"}
    assert targets(cast, "gold") == set()


def test_the_score_adds_land_games_and_awards_and_can_end_the_league(cast):
    change(cast, score_for=ScoreFor(win=100, draw=10, loss=1), score_to_win=1000)
    cast.campaign.provinces.filter(key="b1").update(score=5)
    ScoreAward.objects.create(side=cast.enemy.side, score=-3, reason="Late")
    play(cast, "b1", "time", "invader")
    table = [(rank.side.key, rank.score) for rank in league.standings(cast.campaign)]
    assert table == [("red", 6 + 110), ("blue", 2 + 11 - 3), ("green", 1)]

    change(cast, score_to_win=117)
    claiming.claim(cast.player, "near", *unspent(cast))
    tick(cast.campaign)
    assert [side.key for side in cast.campaign.sides.filter(has_won=True)] == ["red"]


def test_a_loaded_league_remembers_which_wins_are_spent(cast):
    play(cast, "b1", "invader")
    claiming.claim(cast.player, "near", *unspent(cast))
    file = BytesIO()
    archive.export_for(cast.master, file)
    copy = archive.load(BytesIO(file.getvalue()), cast.stranger).campaign
    assert Claim.objects.get(side__campaign=copy).province.key == "near"
    assert not claims.unspent_wins(copy)
