from dataclasses import replace

import pytest

from campaign.battles.actions import playing, ruling
from campaign.core.knowledge import events_of
from campaign.core.models import MASTERS, Step
from campaign.core.refusals import Refusal
from campaign.core.rulesets import ruleset_of
from campaign.grid import storage
from campaign.grid.actions import live, squads
from campaign.grid.cells import cell_name, parse_cell
from campaign.grid.demo import create_demo
from campaign.grid.records import frames_of
from campaign.orders.actions import set_ready
from campaign.orders.models import Entry
from campaign.rules.errors import RuleError
from campaign.rules.grid import Action, Order, Rank, Squad, from_scenario
from campaign.turns.actions.records import replay
from tests.grid.field import SCENARIO, change, fight, give, resolve, row, squad
from tests.support.cast import make_user, tick

REST = Order(Action.REST)


def test_rows_give_back_the_scenario(review):
    assert storage.read_state(review.campaign) == from_scenario(SCENARIO)


@pytest.mark.parametrize(("cell", "name"), [((0, 0), "A1"), ((25, 9), "Z10"), ((99, 99), "CV100")])
def test_cells_have_names(cell, name):
    assert (cell_name(cell), parse_cell(name.lower())) == (name, cell)


def test_an_order_is_never_overwritten_unawares(field):
    give(field, field.player, "guard", REST)
    with pytest.raises(Refusal, match="Player has just ordered: Rest"):
        give(field, field.teammate, "guard", Order())
    give(field, field.teammate, "guard", Order(), Entry.objects.get(subject="guard").revision)
    assert Entry.objects.get(subject="guard").author == field.teammate


def test_orders_are_checked(field):
    for outsider in (field.enemy, field.spectator):
        with pytest.raises(Refusal, match="not yours"):
            give(field, outsider, "guard", REST)
    with pytest.raises(RuleError, match="rank of Lieutenant"):
        give(field, field.player, "pikes", Order(reaction=Action.RETREAT))
    fight(field)
    with pytest.raises(Refusal, match="Too late"):
        give(field, field.player, "guard", REST)


def test_the_turn_resolves_when_every_side_is_ready(field):
    give(field, field.player, "guard", REST)
    set_ready(field.player, field.campaign.turn.key, True)
    tick(field.campaign)
    assert field.campaign.turn.number == 1
    set_ready(field.enemy, field.campaign.turn.key, True)
    tick(field.campaign)
    assert (field.campaign.turn.number, squad(field, "guard").morale) == (2, 1)


def test_a_squads_own_player_fights_and_the_other_confirms(field):
    field.campaign.squads.filter(key="hunters").update(player=field.teammate)
    battle = fight(field)
    assert [party.active_players for party in battle.parties.all()] == [
        [field.teammate],
        [field.enemy],
    ]
    report = {"winner": "red", "losses": {"hunters": {"soldiers": [1, 0]}}}
    playing.report(field.teammate, battle, report, "", battle.revision)
    battle.refresh_from_db()
    playing.confirm(field.enemy, battle, battle.revision)
    tick(field.campaign)
    hunters = squad(field, "hunters")
    assert (hunters.rank, hunters.morale) == (Rank.CAPTAIN, 2)
    assert [(soldier.name, soldier.hits) for soldier in hunters.soldiers] == [("Foma", 1)]


def test_a_verdict_names_the_winner(field):
    battle = fight(field)
    ruling.give_verdict(field.master, battle, battle.revision, {"winner": "blue"}, "No show")
    tick(field.campaign)
    assert squad(field, "riders").rank == Rank.CAPTAIN


def test_a_carried_battle_opens_again(field):
    fight(field)
    resolve(field, "carry")
    resolve(field)
    assert (field.campaign.turn.number, field.campaign.turn.battles.get().place) == (2, "C3")


def test_a_masters_changes_during_battles_survive_the_aftermath(field):
    battle = fight(field)
    squads.appoint(field.master, row(field, "mob"), Rank.CAPTAIN)
    squads.save(field.master, Squad("fresh", "blue", (6, 5), name="Fresh"))
    with pytest.raises(Refusal, match="in a battle"):
        squads.appoint(field.master, row(field, "riders"), Rank.MAJOR)
    with pytest.raises(Refusal, match="already in a battle"):
        squads.save(field.master, Squad("late", "blue", (2, 2)))
    live.enter_result(field.master, battle, battle.revision, {"winner": None})
    tick(field.campaign)
    assert (squad(field, "mob").rank, squad(field, "fresh").at) == (Rank.CAPTAIN, (6, 5))
    last = frames_of(battle.turn, MASTERS)[-1].position.state
    assert last.squads == storage.read_state(field.campaign).squads


def test_an_army_follows_a_change_to_one_of_its_squads(field):
    for key in ("levy", "bows"):
        give(field, field.player, key, Order(Action.MERGE, commander="levy"))
    resolve(field)
    bows = squad(field, "bows")
    change(field, replace(bows, at=(1, 5), morale=4, rank=Rank.MAJOR))
    levy = squad(field, "levy")
    assert (levy.at, levy.morale, levy.army) == ((1, 5), 4, "bows")
    squads.remove(field.master, row(field, "bows"))
    assert (squad(field, "levy").army, row(field, "bows").is_gone) == (None, True)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_demo_can_be_replayed_told_and_played_on(db, language):
    campaign = create_demo(make_user("Master"), make_user("Player"), language)
    assert (campaign.turn.number, campaign.is_running) == (4, True)
    assert campaign.battles.exists()
    for step in Step.objects.exclude(kind=Step.Kind.OPEN):
        assert replay(step) == step.after
        events = events_of(step.turn, MASTERS)[step.kind]
        told = [event for event in events if event.kind != "grid.turn_closed"]
        assert len(ruleset_of(campaign).describer(campaign.turn)(MASTERS, events)) == len(told)
