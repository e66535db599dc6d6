from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.battles.models import Battle
from campaign.battles.views.shared import draft_for
from campaign.core.editing import edited
from campaign.core.locking import locked
from campaign.core.refusals import Refusal
from campaign.core.rulesets import turn_ruleset_of
from campaign.history import checking
from campaign.history.actions import rewinding
from campaign.invasions.rolls import dice_source_of
from campaign.map.models import Realm
from campaign.orders.sheets import ready_sides
from campaign.turns.actions import mastering
from tests.grid import field
from tests.history.play import end, exported, load, pass_turns, roll_back, state_of, step, win_dale
from tests.invasions.play import Duel
from tests.support import war
from tests.support.cast import seat_cast
from tests.support.forms import fields_of


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_position_is_exactly_as_the_turn_opened(cast, number):
    openings = [state_of(cast.campaign)]
    win_dale(cast)
    openings.append(state_of(cast.campaign))
    pass_turns(cast)
    openings.append(state_of(cast.campaign))
    old = cast.campaign.turns.get(number=number)
    war.place(cast, x=war.army("red", "a", xa=("troll", 1)))

    roll_back(cast, number)

    assert state_of(cast.campaign) == openings[number - 1]
    turn = cast.campaign.turn
    assert (turn.number, turn.phase) == (number, "orders")
    assert turn.seed != old.seed
    assert cast.campaign.turns.standing().count() == number


def test_orders_and_reports_are_kept_as_drafts_and_players_are_told(cast):
    win_dale(cast)
    roll_back(cast, 1)
    ruleset, turn = turn_ruleset_of(cast.campaign), cast.campaign.turn
    assert ruleset.read_orders(turn)["red"].armies == {"r1": war.attack("d")}
    assert not ready_sides(turn)
    assert "A wrong order" in cast.enemy.notifications.first().message["lines"][0]
    assert cast.campaign.log.first().reason == "A wrong order"

    step(cast.master)
    party = war.battle_at(cast, "d").party("red")
    assert party.report is None
    assert draft_for(party).report["regiments"]["r1a"]["fallen"] == 2


def test_open_battles_are_called_off_and_a_turn_can_be_rolled_back_twice(cast):
    pass_turns(cast)
    opening = state_of(cast.campaign)
    for _ in range(2):
        war.fight(cast)
        roll_back(cast, 2)
        assert state_of(cast.campaign) == opening
    assert not Battle.objects.open().exists()


def test_a_side_that_was_out_comes_back(cast):
    cast.campaign.provinces.filter(key="f").update(owner=None)
    pass_turns(cast)
    assert cast.campaign.sides.get(key="green").is_out
    roll_back(cast, 1)
    assert not cast.campaign.sides.get(key="green").is_out
    assert state_of(cast.campaign).owners["f"] == "green"


def test_the_map_stays_as_masters_have_made_it_since(cast):
    pass_turns(cast)
    with locked(cast.campaign.pk) as campaign:
        campaign.provinces.filter(key="d").delete()
        campaign.provinces.filter(key="a").update(income=999)
        late = campaign.sides.create(key="late", name="Late")
        Realm.objects.create(side=late, race=campaign.races.get(), treasury=5)
        edited(campaign)
    roll_back(cast, 1)
    state = state_of(cast.campaign)
    assert (list(state.armies), state.world.provinces["a"].income) == (["r1"], 999)
    assert (state.sides["red"].treasury, state.sides["late"].treasury) == (100, 5)
    pass_turns(cast)


def test_an_ended_campaign_runs_again_only_once_the_master_has_understood(cast, client_of):
    pass_turns(cast)
    end(cast)
    client, url = client_of(cast.master), cast.campaign.url("history:roll_back")
    form = fields_of(client.get(url)) | {"number": 2, "reason": "Too soon"}
    assert client.post(url, form).status_code == 422
    assert client.post(url, form | {"understood": "on"}).status_code == 302
    cast.campaign.refresh_from_db()
    assert cast.campaign.is_running
    assert not cast.campaign.sides.filter(has_won=True).exists()
    page = client_of(cast.player).get(cast.campaign.url("history:replay"))
    assert page.context["audience"] == "red"


def test_a_paused_campaign_stays_paused_and_gains_no_time(cast, time_machine):
    mastering.pause(cast.master, "Holidays")
    time_machine.move_to(timezone.now() + timedelta(days=30), tick=False)
    roll_back(cast, 1)
    mastering.resume(cast.master, "Back")
    cast.campaign.refresh_from_db()
    assert cast.campaign.turn.orders_due == timezone.now() + timedelta(days=3)


def test_a_stale_form_and_a_turn_to_come_are_refused(cast):
    seen = rewinding.stage_key(cast.campaign)
    with pytest.raises(Refusal, match="no turn 5"):
        rewinding.roll_back(cast.master, seen, 5, "Why not")
    roll_back(cast, 1)
    with pytest.raises(Refusal, match="moved on"):
        rewinding.roll_back(cast.master, seen, 1, "A second tap")


def test_the_grid_rolls_back_exactly(db):
    cast = field.start(seat_cast(field.new_campaign()))
    opening = state_of(cast.campaign)
    field.fight(cast)
    field.resolve(cast, "dice")
    assert state_of(cast.campaign) != opening
    roll_back(cast, 1)
    assert state_of(cast.campaign) == opening
    assert list(turn_ruleset_of(cast.campaign).read_orders(cast.campaign.turn)) == ["hunters"]


@pytest.fixture
def siege(db):
    """Red has invaded Dale and won a battle there in turn 2, and another in turn 3."""
    dale = war.SCENARIO["provinces"]["d"] | {"invasion": True}
    armies = {"r1": war.SCENARIO["armies"]["r1"]}
    cast = war.make_war({"provinces": war.SCENARIO["provinces"] | {"d": dale}, "armies": armies})
    war.move(cast, red={"r1": war.attack("d")})
    duel = Duel(cast, cast.campaign.invasions.get())
    duel.fight("invader")
    duel.report("invader")
    duel.at_turn_three = duel.ladder, duel.battle.key
    pass_turns(cast)
    duel.confirm()
    pass_turns(cast)
    assert duel.ladder != duel.at_turn_three[0]
    return duel


def test_an_invasion_returns_to_where_it_stood_with_a_new_seed(siege):
    seed = siege.invasion.seed
    roll_back(siege.cast, 3)
    assert (siege.ladder, siege.battle.key) == siege.at_turn_three
    assert siege.battle.party("red").report is not None
    assert dice_source_of(siege.invasion).seeds[1:] == [seed]
    assert all(check.holds for check in checking.rolls_of(dice_source_of(siege.invasion)))
    roll_back(siege.cast, 1)
    assert not siege.campaign.invasions.exists()
    assert not state_of(siege.campaign).invasions


def test_rolling_back_a_loaded_copy_leaves_the_original_alone(siege):
    ladder, status = siege.ladder, list(siege.campaign.battles.values_list("status", "revision"))
    master = load(exported(siege.cast.master), siege.cast.stranger)
    rewinding.roll_back(master, rewinding.stage_key(master.campaign), 3, "A what-if")
    copy = master.campaign.invasions.get()
    assert (copy.ladder, copy.battle.campaign) == (siege.at_turn_three[0], master.campaign)
    assert all(check.holds for check in checking.rolls_of(dice_source_of(copy)))
    assert siege.ladder == ladder
    assert list(siege.campaign.battles.values_list("status", "revision")) == status
