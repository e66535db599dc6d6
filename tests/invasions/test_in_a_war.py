"""I15: marked provinces of a province war."""

import pytest

from campaign.battles.actions import ruling as battle_ruling
from campaign.battles.models import Battle
from campaign.core.refusals import Refusal
from campaign.invasions.actions import choosing, opening, ruling
from campaign.invasions.position import InvasionStep
from campaign.provinces.storage import read_state
from tests.history.play import roll_back
from tests.invasions.play import Duel
from tests.support.cast import tick
from tests.support.forms import fields_of
from tests.support.war import SCENARIO, army, attack, battle_at, make_war, move

PROVINCES = SCENARIO["provinces"]
MARKED = {
    "provinces": PROVINCES
    | {"d": PROVINCES["d"] | {"invasion": True}, "f": PROVINCES["f"] | {"owner": "blue"}}
}


@pytest.fixture
def duel(db):
    """Red attacked Dale on turn 1, and it is now turn 2."""
    cast = make_war(MARKED | {"rules": {"garrisons": [9, 3, 1]}})
    move(cast, red={"r1": attack("d")})
    return Duel(cast, cast.campaign.invasions.get())


def test_an_attack_opens_an_invasion_that_turns_do_not_wait_for(duel):
    assert (duel.invasion.place, duel.ladder.rules.garrisons) == ("Dale", (9, 3, 1))
    duel.pick()
    move(duel.cast)
    assert (duel.campaign.turn.number, duel.battle.status) == (3, Battle.Status.FIGHTING)
    with pytest.raises(Refusal, match="armies"):
        opening.declare(duel.cast.player, "f")


def test_conquest_is_applied_by_the_next_aftermath_with_the_named_refuge(duel):
    cast = duel.cast
    with pytest.raises(Refusal, match="refuge"):
        choosing.name_refuge(cast.enemy, duel.invasion, "b")
    choosing.name_refuge(cast.enemy, duel.invasion, "f")
    choosing.give_up(cast.enemy, duel.invasion, duel.invasion.step_key)
    assert read_state(duel.campaign).owners["d"] == "blue"

    move(cast)

    state = read_state(duel.campaign)
    assert (state.owners["d"], state.armies["b1"].at, state.invasions) == ("red", "f", {})
    with pytest.raises(Refusal, match="Roll the turn back"):
        ruling.undo(cast.master, duel.invasion, duel.invasion.results.get().key, "Too late")


def test_a_master_ends_a_stalled_invasion_and_the_invader_leaves(duel):
    ruling.end(duel.cast.master, duel.invasion, "abandoned", "Stalled")
    move(duel.cast)
    state = read_state(duel.campaign)
    assert (state.owners["d"], state.armies["r1"].at) == ("blue", "b")


def test_a_roll_back_returns_the_invasion_to_how_it_stood(duel):
    def standing():
        invasion, battle = duel.invasion, duel.battle
        results = [(r.key, r.undone_at, r.battle.status) for r in invasion.results.all()]
        parties = [(p.report, p.has_confirmed, p.active_players) for p in battle.parties.all()]
        return invasion.position, invasion.step, results, battle.pk, battle.status, parties

    cast = duel.cast
    duel.fight("invader")
    duel.report("time")
    move(cast)
    stood = standing()

    ruling.undo(cast.master, duel.invasion, duel.invasion.results.get().key, "A slip")
    duel.fight("defender")
    move(cast)
    move(cast, red={"r1": attack("d")})
    assert duel.campaign.invasions.count() == 2
    roll_back(cast, 3)

    assert standing() == stood
    assert list(duel.campaign.invasions.all()) == [duel.invasion]
    assert list(duel.campaign.battles.open()) == [duel.battle]
    duel.confirm()
    tick(duel.campaign)
    assert (duel.ladder.siege_days, duel.invasion.step) == (1, InvasionStep.COUNTERATTACK)


def test_a_roll_back_to_before_the_attack_removes_the_invasion(duel):
    duel.pick()
    roll_back(duel.cast, 1)
    assert not duel.campaign.invasions.exists()
    assert not duel.campaign.battles.open().exists()


def draft_of(duel, client_of):
    url = duel.campaign.url("battles:report", duel.battle.key)
    return fields_of(client_of(duel.player("blue")).get(url))["minutes"]


def test_a_roll_back_keeps_the_reports_as_drafts(duel, client_of):
    duel.pick()
    move(duel.cast)
    players = duel.player(), duel.player("blue")
    for minutes in (41, 42):
        duel.report("invader", minutes)
        duel.confirm()
        tick(duel.campaign)

    roll_back(duel.cast, 3)

    assert (duel.battle.status, duel.battle.has_reports) == (Battle.Status.FIGHTING, False)
    assert (duel.player(), duel.player("blue")) == players
    assert list(duel.campaign.battles.open()) == [duel.battle]
    assert draft_of(duel, client_of) == ["41"]
    duel.fight("invader")
    duel.prepare()
    assert draft_of(duel, client_of) == ["42"]


def test_a_report_is_a_draft_even_if_the_attack_itself_was_rolled_back(duel, client_of):
    duel.report("invader", 41)
    roll_back(duel.cast, 1)
    move(duel.cast, red={"r1": attack("d")})
    again = Duel(duel.cast, duel.campaign.invasions.get())
    again.prepare()
    assert draft_of(again, client_of) == ["41"]


def test_a_refuge_that_another_invasion_has_closed_is_neither_offered_nor_saved(db, client_of):
    provinces = MARKED["provinces"] | {"f": MARKED["provinces"]["f"] | {"invasion": True}}
    armies = SCENARIO["armies"] | {"r2": army("red", "c", r2a=("spear", 40))}
    cast = make_war({"provinces": provinces, "armies": armies})
    move(cast, red={"r1": attack("d")})
    invasion, blue = cast.campaign.invasions.get(), client_of(cast.enemy)
    choosing.name_refuge(cast.enemy, invasion, "f")

    move(cast, red={"r2": attack("f")})

    page = blue.get(invasion.get_absolute_url())
    assert [province.key for province in page.context["refuges"]] == ["e"]
    assert "You named Fen, which cannot be your refuge now" in page.text
    with pytest.raises(Refusal, match="with no invasion"):
        choosing.name_refuge(cast.enemy, invasion, "f")
    typed = {"seen": page.context["refuge_seen"], "province": "e"}
    refused = blue.post(invasion.url("invasions:refuge"), typed | {"province": "f"})
    assert "province next door, with no invasion or carried battle" in refused.text
    assert blue.post(invasion.url("invasions:refuge"), typed).status_code == 302


def test_a_refuge_that_a_carried_battle_has_closed_is_not_offered(db):
    provinces = MARKED["provinces"] | {"f": MARKED["provinces"]["f"] | {"owner": "blue"}}
    armies = SCENARIO["armies"] | {
        "r2": army("red", "c", r2a=("spear", 40)),
        "b2": army("blue", "f", b2a=("spear", 40)),
    }
    cast = make_war({"provinces": provinces, "armies": armies})
    move(cast, red={"r1": attack("d"), "r2": attack("f")})
    battle_ruling.carry_over(cast.master, battle_at(cast, "f"), "Next week")
    tick(cast.campaign)
    with pytest.raises(Refusal, match="refuge"):
        choosing.name_refuge(cast.enemy, cast.campaign.invasions.get(), "f")
    choosing.name_refuge(cast.enemy, cast.campaign.invasions.get(), "e")
    assert cast.campaign.invasions.get().refuges == {"blue": "e"}


def test_a_roll_back_keeps_whose_objection_it_was(duel):
    duel.report("time")
    cast, battle = duel.cast, duel.battle
    battle.parties.filter(key="blue").update(dispute="Not so", disputed_by=cast.enemy)
    move(cast)
    battle.parties.update(dispute="", disputed_by=None)
    roll_back(cast, 3)
    party = battle.parties.get(key="blue")
    assert (party.dispute, party.disputed_by) == ("Not so", cast.enemy)


def test_a_scenario_may_begin_with_an_invasion_under_way(db):
    under_way = {"d": {"invader": "red", "defender": "blue", "battles": ["invader", "time"]}}
    invasion = make_war(MARKED | {"invasions": under_way}).campaign.invasions.get()
    assert (invasion.ladder.siege_days, invasion.step) == (1, InvasionStep.COUNTERATTACK)


def test_the_wars_list_of_invasions_shows_nothing_from_under_the_fog(duel, client_of):
    page = client_of(duel.cast.player).get(duel.campaign.url("invasions:list")).text
    assert "Dale" in page
    assert not any(secret in page for secret in ("Elmhurst", "Standings", "map-drawing"))
    tracker = client_of(duel.cast.player).get(duel.invasion.get_absolute_url()).text
    assert ("Brook" in tracker, "Elmhurst" in tracker) == (True, False)


def test_the_wars_players_find_the_invasion_and_its_rules(duel, client_of):
    client, campaign = client_of(duel.cast.enemy), duel.campaign
    assert "Advance on the capital (9)" in client.get(campaign.url("setup:rules")).text
    card = client.get(campaign.url("provinces:province"), {"key": "d"}).text
    assert "Closed until the invasion is over" in card
