import pytest
from django.urls import reverse

from campaign.battles.actions import playing, ruling
from campaign.battles.kinds import kind_of
from campaign.core.editing import edited
from campaign.core.knowledge import view_of
from campaign.core.locking import locked
from campaign.history.actions import amending
from campaign.map.models import ScoreAward
from campaign.provinces.wizard import starting_forces
from campaign.rules import provinces as rules
from campaign.setup.actions import creating, sides
from campaign.setup.actions.editing import Edit
from campaign.setup.latecomers import Landing
from tests.history.play import apply, changes_of, exported, load, roll_back, state_of, step
from tests.support import points, war
from tests.support.forms import fields_of
from tests.support.points import game, make_points_war, play

HTMX = {"headers": {"HX-Request": "true"}}
WHY = {"reason": "A test"}


@pytest.fixture
def cast(points_cast):
    return points_cast


def armies(campaign):
    return {key: (army.at, army.points) for key, army in state_of(campaign).armies.items()}


def scores(campaign):
    return rules.scores(state_of(campaign))


def send(client, page, url=None, **typed):
    return client.post(url or page, fields_of(client.get(page)) | typed)


def test_points_are_bought_and_regrouped_on_the_sheet(cast, client_of):
    client, url = client_of(cast.player), cast.campaign.url

    def post(address, **typed):
        return client.post(address, typed | {"turn": cast.campaign.turn.key}, **HTMX)

    assert "Buy 250 points" in post(url("provinces:recruit"), at="b", army="r1", points=250).text
    assert "has only 50" in post(url("provinces:recruit"), at="b", points=51).text
    assert post(url("provinces:regroup", "r1"), points=2251).status_code == 409
    assert post(url("provinces:regroup", "r1"), points=0).status_code == 409
    assert "Transfer 400 points" in post(url("provinces:regroup", "r1"), points=400).text
    assert post(url("provinces:order", "r2"), order="scout:d").status_code == 200
    assert post(url("provinces:split", "r1")).status_code == 404
    step(cast.master)
    assert sorted(armies(cast.campaign).values()) == [
        ("b", 200),
        ("b", 400),
        ("b", 1850),
        ("d", 1500),
    ]
    assert "250 points were bought." in client.get(url("turns:report", 1)).text


def test_the_briefing_gives_both_totals_but_only_ones_own_support(cast, client_of):
    address = war.fight(cast).get_absolute_url()
    ours, theirs = (client_of(seat).get(address).text for seat in (cast.player, cast.enemy))
    for page in (ours, theirs):
        order = [page.index(part) for part in (">2200<", ">1575<", ">3775<", "The mill.", "six")]
        assert order == sorted(order)
    assert "size unknown" in client_of(cast.player).get(cast.campaign.get_absolute_url()).text
    assert "Support from Brook" in ours
    assert "Support from" not in theirs
    assert "Defending this terrain: +5%" in theirs


def test_one_reports_the_other_confirms_and_the_turn_applies_it(cast, client_of):
    battle = war.fight(cast)
    battle.party("blue").players.set([cast.enemy])
    client, address = client_of(cast.player), cast.campaign.url("battles:report", battle.key)
    assert "both scores" in send(client, address, result="victory0", score0=12).text
    assert send(client, address, result="victory0", score0=3, score1=12).status_code == 302
    assert scores(cast.campaign) == {"blue": 4, "green": 1, "red": 2}
    war.confirm(battle, cast.enemy)
    war.tick(cast.campaign)
    assert armies(cast.campaign) == {"r1": ("d", 1800), "r2": ("b", 200), "b1": ("e", 1125)}
    assert scores(cast.campaign) == {"blue": 1, "green": 1, "red": 8}
    assert view_of(cast.campaign.turn, "red")["scores"] == {"red": 8}


def test_each_party_chooses_for_itself_whether_to_stay_after_a_draw(cast, client_of):
    battle = war.fight(cast)
    battle.party("blue").players.set([cast.enemy])
    page, address = battle.get_absolute_url(), cast.campaign.url("provinces:retreat", battle.key)
    playing.report(cast.player, battle, game("draw"), "", battle.revision)
    seen = client_of(cast.enemy).get(page).context["extras"][0].context["form"].initial["seen"]
    client_of(cast.enemy).post(address, {"seen": seen, "after_draw": "withdraw"})
    assert "Your force stays." in client_of(cast.player).get(page).text
    assert client_of(cast.teammate).post(address).status_code == 404
    war.confirm(battle, cast.enemy)
    war.tick(cast.campaign)
    assert armies(cast.campaign) == {"r1": ("d", 1700), "r2": ("b", 200), "b1": ("e", 1275)}


def test_dice_settle_it_and_are_shown(cast, client_of):
    battle = war.fight(cast)
    ruling.roll_dice(cast.master, battle, "Nobody came")
    war.tick(cast.campaign)
    assert (
        "The dice behind this result" in client_of(cast.player).get(battle.get_absolute_url()).text
    )
    assert armies(cast.campaign).get("b1") != ("d", 1500)


def test_an_amendment_and_a_roll_back_move_points_and_score(cast):
    before = armies(cast.campaign), scores(cast.campaign)
    battle = play(cast, "rout", "blue")
    assert "r1" not in armies(cast.campaign)
    amending.draft_report(cast.master, battle.party("red"), game("victory", "blue"))
    assert [change.text for change in changes_of(cast, battle)] == ["Reds, Army 1: points +1500"]
    amending.draft_report(cast.master, battle.party("red"), game("victory", "red"))
    apply(cast, battle)
    assert armies(cast.campaign) == {"r1": ("d", 1800), "r2": ("b", 200), "b1": ("e", 1125)}
    assert scores(cast.campaign) == {"blue": 1, "green": 1, "red": 8}
    roll_back(cast, 1)
    assert (armies(cast.campaign), scores(cast.campaign)) == before


def test_an_export_loads_with_its_battles_however_large(db):
    large = points.SCENARIO["armies"] | {"r1": {"side": "red", "at": "b", "points": 500_000}}
    cast = make_points_war({"armies": large})
    play(cast, "draw")
    step(cast.master)
    loaded = load(exported(cast.master), cast.master.user).campaign
    assert state_of(loaded) == state_of(cast.campaign)
    assert loaded.battles.count() == 2


def test_an_award_can_reach_the_score_to_win(db):
    cast = make_points_war({"rules": points.HOUSE | {"score_to_win": 10}})
    ScoreAward.objects.create(
        side=cast.enemy.side, turn=cast.campaign.turn, score=6, reason="Paint"
    )
    step(cast.master)
    assert [side.key for side in cast.campaign.sides.filter(has_won=True)] == ["blue"]


def test_a_war_of_regiments_counts_its_earlier_games_once_they_are_worth_something(db):
    cast = war.make_war()
    battle = war.fight(cast)
    ruling.give_verdict(
        cast.master, battle, battle.revision, {"result": "draw", "winner": None}, "So"
    )
    war.tick(cast.campaign)
    with locked(cast.campaign.pk) as campaign:
        campaign.rules = {"score_for": {"draw": 2}}
        campaign.save()
        edited(campaign)
    assert scores(cast.campaign) == {"blue": 4, "green": 1, "red": 4}


def test_an_invasions_game_is_counted_once_as_its_turn_closes(db):
    marked = points.SCENARIO["provinces"]["d"] | {"invasion": True}
    land = points.SCENARIO["provinces"] | {"d": marked}
    cast = make_points_war({"rules": points.HOUSE | {"series": 2}, "provinces": land})
    war.move(cast, red={"r1": war.attack("d")})
    battle = cast.campaign.invasions.get().current_battle()
    verdict = kind_of(battle).verdicts(battle)[0][0]
    ruling.give_verdict(cast.master, battle, battle.revision, verdict, "As played")
    war.tick(cast.campaign)
    assert state_of(cast.campaign).earned == {}
    for _turn in range(2):
        step(cast.master)
        assert state_of(cast.campaign).earned == {"red": 3}
        assert view_of(cast.campaign.turn, "red")["scores"] == {"red": 5}


def test_a_master_cannot_empty_an_army_or_change_one_in_battle(cast, client_of):
    client, army = client_of(cast.master), cast.campaign.armies.get(key="b1")
    address = reverse("admin:map_army_change", args=[army.pk])
    assert "at least one point" in send(client, address, points=0, edit_reason="A test").text
    assert send(client, address, points=900, edit_reason="A test").status_code == 302
    war.fight(cast)
    answer = send(client, cast.campaign.url("provinces:edit_force") + "?army=b1", points=5, **WHY)
    assert "this turn&#x27;s battle" in answer.text
    assert armies(cast.campaign)["b1"] == ("d", 900)


def test_the_house_rules_keep_the_kind_of_war(cast, client_of):
    address = cast.campaign.url("setup:house_rules")
    typed = WHY | {"armies": "regiments", "attrition_loser": 50, "terrains_forest.defence": 20}
    assert send(client_of(cast.master), address, **typed).status_code == 302
    house = state_of(cast.campaign).world.rules
    assert (house.armies, house.attrition.loser, house.terrains.forest.defence) == (
        "points",
        50,
        20,
    )


def test_the_wizard_raises_armies_of_the_clubs_size(begin, monkeypatch):
    set_rules = creating.set_rules
    monkeypatch.setattr(creating, "set_rules", lambda war, _: set_rules(war, {"armies": "points"}))
    wizard = begin()
    campaign, client = wizard.campaign, wizard.client
    assert not campaign.races.exists()
    assert client.get(campaign.url("provinces:units")).status_code == 404
    send(client, campaign.url("provinces:forces"), starting_points=2000)
    assert set(campaign.armies.exclude(side=None).values_list("points", flat=True)) == {2000}
    assert wizard.submit("start").status_code == 302
    assert campaign.is_under_way


def test_a_new_size_reaches_every_unedited_army_and_brings_none_back(begin):
    wizard = begin("banners")
    campaign, client = wizard.campaign, wizard.client
    campaign.provinces.filter(owner=None).update(fort=True)
    starting_forces.raise_armies(campaign)
    renamed, *_others, removed = campaign.armies.exclude(side=None).order_by("side")
    campaign.armies.filter(pk=renamed.pk).update(name="Old Guard")
    removed.delete()
    count, was = campaign.armies.count(), renamed.points
    for size in (3000, 2000):
        send(client, campaign.url("provinces:forces"), starting_points=size)
    others = campaign.armies.exclude(pk=renamed.pk)
    assert campaign.armies.count() == count and campaign.armies.get(pk=renamed.pk).points == was
    assert set(others.exclude(side=None).values_list("points", flat=True)) == {2000}
    assert set(others.filter(side=None).values_list("points", flat=True)) == {1000}


def test_a_late_side_gets_armies_in_points(cast):
    side = sides.add_late(Edit(cast.master, "He asked"), "Greys", Landing(capital="c", provinces=1))
    assert list(side.armies.values_list("points", flat=True)) == [1000, 1000]
