from datetime import timedelta

import pytest
from playwright.sync_api import expect

from campaign.battles.actions import ruling
from campaign.core.models import Turn
from campaign.core.rulesets import ruleset_of
from campaign.rules import provinces as rules
from tests.support.cast import tick
from tests.support.dice import seed_that
from tests.support.forms import fields_of
from tests.support.war import army, battle_at, confirm, fight, make_war, move, place, report


def regiments(cast):
    armies = ruleset_of(cast.campaign).read_state(cast.campaign).armies.values()
    return {key: (army.at, r.count) for army in armies for key, r in army.regiments.items()}


@pytest.fixture
def ambush(cast):
    Turn.objects.update(seed=seed_that(lambda dice: dice.roll("stealth.r1").value == 20))
    move(cast, red={"r1": rules.Order(rules.OrderKind.SCOUT, "d", {"r1a": 4})})
    return battle_at(cast, "d")


def commit(cast, client_of, ambush, figures):
    url = cast.campaign.url("battles:choose", ambush.key)
    return client_of(cast.enemy).post(url, {"figures0": figures})


def test_scouts_know_nothing_of_an_ambush_until_it_is_sprung(cast, client_of, ambush):
    scout = ambush.party("red").players.get()
    client = client_of(scout)
    assert client.get(ambush.get_absolute_url()).status_code == 404
    assert "Dale" not in client.get(cast.campaign.url("battles:list")).text
    assert not scout.notifications.filter(topic="drawn").exists()

    commit(cast, client_of, ambush, 10)

    assert "at least 25 steps" in client.get(ambush.get_absolute_url()).text
    assert battle_at(cast, "d").party("red").briefing["values"] == {"red": 40, "blue": 100}
    assert scout.notifications.filter(topic="drawn").count() == 1


def test_the_list_opens_on_recent_battles_and_leads_to_all(cast, client_of):
    battle = fight(cast)
    report(cast.player, battle, r1a=4)
    report(cast.enemy, battle, b1a=14)
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    client, url = client_of(cast.player), cast.campaign.url("battles:list")
    assert cast.campaign.turn.number == 2 and battle.key in client.get(url).text
    move(cast)
    assert cast.campaign.turn.number == 3
    recent = client.get(url).text
    assert battle.key not in recent and f'href="{url}?all"' in recent
    assert battle.key in client.get(f"{url}?all").text


def test_with_nobody_committed_there_is_no_battle(cast, client_of, ambush):
    commit(cast, client_of, ambush, 0)
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2
    assert regiments(cast)["r1a"] == ("b", 40)
    assert client_of(cast.player).get(ambush.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("is_called_off", [False, True])
def test_a_masters_pages_bear_an_ambush_that_is_not_sprung(cast, client_of, ambush, is_called_off):
    if is_called_off:
        commit(cast, client_of, ambush, 0)
    client = client_of(cast.master)
    scouts_report = cast.campaign.url("battles:enter_report", ambush.key, 1)
    assert scouts_report not in client.get(ambush.ruling_url).text
    assert "not ready to be played" in client.get(scouts_report, follow=True).text
    assert "Dale" in client.get(cast.campaign.url("battles:list")).text


def test_more_than_there_are_cannot_be_committed(cast, client_of, ambush):
    assert "Spearmen: at most 40." in commit(cast, client_of, ambush, 41).text
    assert battle_at(cast, "d").status == "preparing"


def test_everyone_is_committed_at_the_deadline(cast, ambush, time_machine):
    time_machine.move_to(ambush.choose_by + timedelta(seconds=1))
    tick(cast.campaign)
    assert battle_at(cast, "d").party("blue").briefing["values"]["blue"] == 400


def test_a_master_sets_the_number_of_wounded(cast, client_of):
    battle, client = fight(cast), client_of(cast.master)
    report(cast.player, battle, r1a=5)
    report(cast.enemy, battle, b1a=12)
    url = cast.campaign.url("provinces:wounded", battle.key)
    field = f"wounded-{rules.new_key('r1a')}"
    assert "at most 5" in client.post(url, {field: 6, "reason": "Healers"}).text
    client.post(url, fields_of(client.get(url)) | {field: 3, "reason": "Healers"})
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    assert regiments(cast) == {"r1a": ("d", 38), "r1b": ("d", 1), "b1a": ("e", 28)}


def test_the_forms_choices_reach_the_aftermath(cast, client_of):
    battle, client = fight(cast), client_of(cast.enemy)
    url = cast.campaign.url("battles:report", battle.key)
    client.post(url, fields_of(client.get(url)) | {"after_draw": "withdraw"})
    report(cast.player, battle)
    assert "it withdraws" not in client_of(cast.player).get(battle.get_absolute_url()).text
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    assert regiments(cast)["b1a"] == ("e", 40)


def test_an_edit_during_the_battles_survives_the_aftermath(cast):
    battle = fight(cast)
    cast.campaign.provinces.filter(key="c").update(owner=cast.enemy.side)
    report(cast.player, battle)
    report(cast.enemy, battle)
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2
    assert cast.campaign.provinces.get(key="c").owner == cast.enemy.side


def test_an_ambush_that_would_be_carried_over_lapses(cast, ambush):
    ruling.carry_over(cast.master, ambush, "No table free")
    tick(cast.campaign)
    assert (battle_at(cast, "d").status, cast.campaign.turn.number) == ("cancelled", 2)
    assert regiments(cast) == {"r1a": ("b", 40), "r1b": ("b", 1), "b1a": ("d", 40)}


def test_a_battle_by_dice_shows_them(cast, client_of):
    battle = fight(cast)
    ruling.roll_dice(cast.master, battle, "No table free")
    roll = cast.campaign.turn.dice.roll("battle.d.red.blow1")
    page = client_of(cast.enemy).get(battle.get_absolute_url()).text
    assert f'title="{roll.name}">{roll.value}<' in page


def test_a_report_of_four_regiments_fits_a_phones_screen(new_page, axe):
    cast = make_war()
    regiments = {f"r1{letter}": ("spear", 10) for letter in "abcd"}
    place(cast, r1=army("red", "b", **regiments), b1=army("blue", "d", b1a=("spear", 40)))
    page = new_page(cast.player.user, phone=True)
    page.goto(cast.campaign.url("battles:report", fight(cast).key))
    expect(page.get_by_role("button", name="Send the report")).to_be_in_viewport(ratio=1)
    axe(page)
