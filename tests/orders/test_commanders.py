"""Teammates who each give their own Ready, in every rule system with turns."""

import pytest
from django.utils import timezone

from campaign.core import registry
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.orders.actions import set_ready
from campaign.orders.commanding import appoint, commands_of
from campaign.orders.sheets import ready_sides, silent_sides
from campaign.people.actions import members
from campaign.provinces.orders.actions import recruit
from tests.history.play import roll_back, step
from tests.orders.test_sheets import squads, war
from tests.support.forms import fields_of


@pytest.fixture(params=[war, squads])
def team(request, db):
    cast = request.param().cast
    Campaign.objects.update(own_ready=True)
    cast.campaign.refresh_from_db()
    return cast


def press(cast, seat, is_ready=True, **how):
    set_ready(seat, turn(cast).key, is_ready, **how)


def turn(cast):
    return Campaign.objects.get(pk=cast.campaign.pk).turn


def owing(cast):
    campaign = Campaign.objects.get(pk=cast.campaign.pk)
    duties = registry.duties_of(campaign, [cast.player, cast.teammate])
    return [duty.seat for duty in duties if duty.key.startswith("orders:")]


def give_all(cast, commander):
    side = cast.player.side
    appoint(cast.player, side, {each.key: commander for each in commands_of(side)})


def test_one_teammates_ready_does_not_commit_the_other(team):
    press(team, team.player)
    assert (ready_sides(turn(team)), owing(team)) == (set(), [team.teammate])
    assert "red" not in silent_sides(turn(team))
    press(team, team.teammate)
    assert (ready_sides(turn(team)), owing(team)) == ({"red"}, [])
    press(team, team.player, False)
    assert (ready_sides(turn(team)), owing(team)) == (set(), [team.player])


def test_ready_for_the_whole_side_is_told_and_can_be_taken_back(team):
    press(team, team.player, for_side=True)
    assert ready_sides(turn(team)) == {"red"}
    assert team.teammate.notifications.filter(cause__startswith="committed:").count() == 1
    press(team, team.teammate, False)
    assert (ready_sides(turn(team)), owing(team)) == (set(), [team.teammate])


def test_only_commanders_owe_ready_and_a_new_command_takes_it_back(team):
    press(team, team.teammate)
    give_all(team, team.teammate)
    assert (ready_sides(turn(team)), owing(team)) == (set(), [team.teammate])
    press(team, team.teammate)
    assert ready_sides(turn(team)) == {"red"}


def test_a_benched_commanders_troops_fall_to_his_teammates(team):
    give_all(team, team.teammate)
    benched = {"benched_at": timezone.now(), "is_benched_by_master": True}
    Membership.objects.filter(pk=team.teammate.pk).update(**benched)
    assert owing(team) == [team.player]
    press(team, team.player)
    assert ready_sides(turn(team)) == {"red"}


def test_a_replacement_inherits_the_command_but_not_ready(team):
    give_all(team, team.teammate)
    press(team, team.teammate)
    members.replace(team.master, team.teammate, team.spectator, "A swap")
    assert (ready_sides(turn(team)), owing(team)) == (set(), [team.teammate])


def test_when_a_teammate_leaves_the_others_ready_waits_for_their_look(team):
    press(team, team.player)
    press(team, team.teammate)
    members.remove(team.master, team.teammate)
    assert ready_sides(turn(team)) == set()


def test_commands_outlast_a_turn_and_a_roll_back(team):
    give_all(team, team.teammate)
    press(team, team.teammate)
    step(team.master)
    roll_back(team, 1)
    assert (ready_sides(turn(team)), owing(team)) == (set(), [team.teammate])


def test_the_page_is_the_sides_and_takes_only_its_players(team, client_of):
    url, side = team.campaign.url("orders:commanders", "red"), team.player.side
    assert client_of(team.enemy).get(url).status_code == 404
    with pytest.raises(Refusal):
        give_all(team, team.enemy)
    client = client_of(team.master)
    fields = fields_of(client.get(url))
    chosen = {name: team.player.key for name in fields if name.startswith("to-")}
    assert client.post(url, fields | chosen).status_code == 302
    assert {each.commander for each in commands_of(side)} == {team.player.pk}


def test_the_buttons_on_the_home_give_each_kind_of_ready(team, client_of):
    client, route = client_of(team.player), f"{team.campaign.ruleset}:ready"
    for button, ready, shown in [
        ("ready", set(), "I am not ready after all"),
        ("for_side", {"red"}, "Your side is ready."),
        ("withdraw", set(), "I am ready"),
    ]:
        client.post(team.campaign.url(route), {"turn": turn(team).key, button: "on"})
        assert ready_sides(turn(team)) == ready
        assert shown in client.get(team.campaign.get_absolute_url()).text


def test_a_commander_commands_the_army_that_he_raises(cast):
    Campaign.objects.update(own_ready=True)
    give_all(cast, cast.teammate)
    recruit(cast.teammate, turn(cast).key, at="a", unit="spear", figures=3)
    step(cast.master)
    assert [each.commander for each in commands_of(cast.player.side)] == [cast.teammate.pk] * 2
