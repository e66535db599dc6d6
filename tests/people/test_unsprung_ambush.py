"""Scouts learn nothing of an ambush until it is sprung, and nothing ever if they are let pass."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.battles import meetings
from campaign.battles.actions import handing, meeting, playing
from campaign.battles.actions.opening import BattlePlan, PartyPlan, open_battles
from campaign.battles.draw import Draw
from campaign.core.models import Turn
from campaign.core.refusals import Refusal
from campaign.notifications.feed import feed_of
from campaign.people.actions import members
from campaign.people.export import export_of
from campaign.rules import provinces as rules
from tests.support.cast import make_seat
from tests.support.dice import seed_that
from tests.support.war import battle_at, move


@pytest.fixture
def ambush(cast):
    Turn.objects.update(seed=seed_that(lambda dice: dice.roll("stealth.r1").value == 20))
    move(cast, red={"r1": rules.Order(rules.OrderKind.SCOUT, "d", {"r1a": 4})})
    return battle_at(cast, "d")


def hears_of(battle, user):
    """The export holds his inbox too, and so all that he was mailed."""
    told = json.dumps(export_of(user), default=str) + feed_of(user).decode()
    return battle.place in told or battle.key in told


def test_the_calendar_and_the_export_wait_for_the_ambush_to_be_sprung(cast, ambush):
    scout = ambush.party("red").players.get()
    assert not hears_of(ambush, scout.user)
    playing.choose(cast.enemy, ambush, {"b1a": 10})
    assert [entry.key for entry in meetings.calendar_entries(scout)] == [f"report-{ambush.key}"]
    assert export_of(scout.user)["battles"][0]["place"] == "Dale"


def test_scouts_who_are_let_pass_never_hear_of_it(cast, ambush):
    playing.choose(cast.enemy, ambush, {})
    assert battle_at(cast, "d").status == "cancelled"
    assert not hears_of(ambush, ambush.party("red").players.get().user)


def test_no_date_can_be_proposed_to_them(cast, ambush):
    tomorrow = timezone.now() + timedelta(days=1)
    with pytest.raises(Refusal, match="no game to arrange"):
        meeting.propose(cast.enemy, ambush, tomorrow, "The club")
    playing.choose(cast.enemy, ambush, {"b1a": 10})
    meeting.propose(cast.enemy, ambush, tomorrow, "The club")
    assert battle_at(cast, "d").meet_place == "The club"


def test_changes_of_players_tell_them_nothing(cast, ambush):
    scout = ambush.party("red").players.get()
    reserve = make_seat(cast.campaign, "Reserve")
    handing.hand_over(cast.enemy, ambush, make_seat(cast.campaign, "Second", "blue"))
    members.replace(cast.master, scout, reserve)
    assert not hears_of(ambush, reserve.user)
    scout.refresh_from_db()
    members.remove(cast.master, scout)
    (redrawn,) = battle_at(cast, "d").party("red").active_players
    assert not hears_of(ambush, redrawn.user)


def test_no_other_draw_gives_it_away(cast):
    def plan(place, **scouts):
        parties = [PartyPlan(key="blue", briefing={"kind": "attack"})]
        parties.append(PartyPlan(key="red", briefing={}, **scouts))
        return BattlePlan(subject=place, place=place, parties=parties)

    campaign, dice = cast.campaign, cast.campaign.turn.dice
    plans = [plan("d", is_unaware=True), plan("f")]
    hidden, known = open_battles(campaign, "provinces", plans, dice=dice, due_at=None)
    assert known.party("red").draw[0]["among"] == [cast.player.key, cast.teammate.key]
    scout = hidden.party("red").players.get()
    assert scout != known.party("red").players.get()
    assert Draw(campaign, dice).battles[scout.pk] == 0
