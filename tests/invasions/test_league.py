from datetime import timedelta

import pytest
import time_machine
from django.template.loader import render_to_string
from django.utils import timezone

from campaign.battles.models import Summons
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.core.rulesets import ruleset_of
from campaign.core.setting_groups import TIME_LIMITS
from campaign.invasions.actions import choosing, opening, ruling
from campaign.invasions.house_rules import rules_of
from campaign.invasions.league import ends_at, standings
from campaign.rules.invasion import Rules
from tests.invasions.play import Duel, add_map, make_campaign, make_league
from tests.support.cast import make_seat, tick


def owner(cast, province):
    return cast.campaign.provinces.get(key=province).owner.key


def conquer_dale(cast):
    duel = Duel(cast, opening.declare(cast.player, "d"))
    choosing.give_up(cast.enemy, duel.invasion, duel.invasion.step_key)
    return duel


@pytest.mark.parametrize(
    ("province", "cause"),
    [("a", "another side's"), ("c", "another side's"), ("e", "border"), ("?", "another side's")],
)
def test_only_a_neighbours_province_can_be_invaded(league, province, cause):
    with pytest.raises(Refusal, match=cause):
        opening.declare(league.player, province)
    assert not league.campaign.invasions.exists()


def test_one_invasion_at_a_time_for_an_invader_and_in_a_province(league):
    opening.declare(league.enemy, "b")
    with pytest.raises(Refusal, match="one invasion at a time"):
        opening.declare(league.enemy, "f")
    opening.declare(league.player, "d")
    with pytest.raises(Refusal, match="already being invaded"):
        opening.declare(make_seat(league.campaign, "Green", "green"), "d")


@pytest.fixture
def timed_league(db):
    cast = make_league(ladder=Rules(series=1))
    Campaign.objects.update(**TIME_LIMITS)
    cast.campaign.refresh_from_db()
    return cast


def test_a_challenger_who_is_drawn_is_not_asked_whether_he_will_play(timed_league):
    Membership.objects.filter(pk=timed_league.teammate.pk).update(side=None)
    opening.declare(timed_league.player, "d")
    asked = Summons.objects.running().values_list("seat", flat=True)
    assert list(asked) == [timed_league.enemy.pk]


def test_a_player_is_warned_before_he_invades_a_side_with_no_player(league, client_of):
    client, home = client_of(league.player), league.campaign.get_absolute_url()
    assert "nobody to play you" not in client.get(home).text
    Membership.objects.filter(pk=league.enemy.pk).update(side=None)
    assert "nobody to play you" in client.get(home).text


def test_the_map_opens_on_a_sides_invasion_and_land(league, client_of):
    opening.declare(league.player, "d")
    home = league.campaign.get_absolute_url()
    assert 'data-focus="d a b"' in client_of(league.player).get(home).text
    assert 'data-focus="d"' in client_of(league.master).get(home).text


def test_conquest_transfers_the_province_and_undoing_gives_it_back(league):
    duel = conquer_dale(league)
    assert owner(league, "d") == "red"
    ruling.undo(league.master, duel.invasion, duel.invasion.results.get().key, "A slip")
    assert (owner(league, "d"), duel.ladder.running) == ("blue", True)


def test_an_end_that_the_league_has_built_on_cannot_be_undone(league):
    duel = conquer_dale(league)
    opening.declare(league.player, "e")
    with pytest.raises(Refusal, match="one invasion at a time"):
        ruling.undo(league.master, duel.invasion, duel.invasion.results.get().key, "A slip")
    assert owner(league, "d") == "red"


def test_standings_go_by_provinces_then_battles_and_name_the_winner_on_the_date(db):
    cast = make_league(ends_on=timezone.localdate() + timedelta(days=1))
    assert [(rank.side.key, rank.place) for rank in standings(cast.campaign)] == [
        ("red", 1),
        ("blue", 1),
        ("green", 3),
    ]
    Duel(cast, opening.declare(cast.player, "d")).fight("time")
    assert [(r.side.key, r.provinces, r.battles_won) for r in standings(cast.campaign)] == [
        ("blue", 2, 1),
        ("red", 2, 0),
        ("green", 1, 0),
    ]
    with time_machine.travel(ends_at(cast.campaign) - timedelta(minutes=1)):
        tick(cast.campaign)
        assert cast.campaign.is_running
    with time_machine.travel(ends_at(cast.campaign)):
        tick(cast.campaign)
    assert cast.campaign.has_ended
    assert cast.campaign.sides.get(has_won=True).key == "blue"


def test_a_player_declares_from_the_home_page_with_its_map(league, client_of):
    client = client_of(league.player)
    page = client.get(league.campaign.get_absolute_url()).text
    assert "map-drawing" in page
    assert ('value="d"' in page, 'value="e"' in page) == (True, False)
    response = client.post(league.campaign.url("invasions:declare"), {"province": "d"})
    assert response.url == league.campaign.invasions.get(place="Dale").get_absolute_url()


def test_a_master_opens_an_invasion_of_a_far_province(league, client_of):
    data = {"invader": "red", "province": "e"}
    client_of(league.master).post(league.campaign.url("invasions:open"), data)
    assert league.campaign.invasions.get().defender.key == "blue"


def test_the_house_rules_come_from_the_form_and_show_in_the_rulebook(league, rf):
    campaign, ruleset = league.campaign, ruleset_of(league.campaign)
    blank = ruleset.rules_form(campaign)
    data = {name: blank[name].value() for name in blank.fields}
    assert ruleset.rules_form(campaign, data | {"garrisons": [1, 2]}).errors.keys() == {"garrisons"}
    assert ruleset.rules_form(campaign, data | {"ends_on": "2001-01-01"}).errors
    form = ruleset.rules_form(campaign, data | {"garrisons": [1, 3, 9], "max_repeats": 4})
    assert form.is_valid(), form.errors
    campaign.rules = form.rules()
    assert rules_of(campaign).ladder.max_repeats == 4
    book = ruleset.rulebook(campaign)
    page = render_to_string(book.template, book.context, rf.get("/"))
    assert "Advance on the capital (9), Meeting battle (3), Invasion (1)" in page


def test_a_side_with_nobody_to_invade_is_a_problem(league):
    ruleset = ruleset_of(league.campaign)
    assert ruleset.problems(league.campaign) == []
    league.campaign.provinces.filter(key="d").update(owner=None)
    assert "Reds, Blues, Greens" in ruleset.problems(league.campaign)[0]


def test_a_head_start_is_warned_of_before_the_start(db):
    campaign = make_campaign()
    add_map(campaign)
    (problem,) = ruleset_of(campaign).problems(campaign)
    assert "Reds (2), Blues (2), Greens (1)" in problem
