"""Hand-overs and meetings."""

from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from campaign.battles import meetings
from campaign.battles.actions import handing, meeting
from campaign.core.refusals import Refusal
from campaign.notifications.feed import feed_of
from campaign.people.actions.whereabouts import add_absence
from tests.support.cast import make_seat
from tests.support.forms import fields_of
from tests.support.war import battle_at, fight, report


@pytest.fixture
def battle(cast):
    return fight(cast)


def red(cast):
    return battle_at(cast, "d").party("red")


def seen(cast):
    return meetings.proposal_of(battle_at(cast, "d"))


def calendar(seat):
    return {entry.key.split("-")[0]: entry for entry in meetings.calendar_entries(seat)}


def in_days(days):
    return timezone.now() + timedelta(days=days)


def test_a_battle_goes_to_a_teammate_and_back(cast, battle):
    told = cast.player.notifications.filter(topic="drawn").count()
    handing.hand_over(cast.player, battle, cast.teammate)
    with pytest.raises(Refusal, match="You do not play"):
        report(cast.player, battle)
    handing.hand_over(cast.teammate, battle, cast.player)
    assert red(cast).active_players == [cast.player]
    assert cast.player.notifications.filter(topic="drawn").count() == told + 1


def test_a_teammate_comes_along(cast, battle, client_of):
    url = cast.campaign.url("battles:hand_over", battle.key)
    client_of(cast.player).post(url, {"bring": cast.teammate.key})
    assert red(cast).active_players == [cast.player, cast.teammate]


def test_no_rival_can_stand_in(cast, battle):
    green = make_seat(cast.campaign, "Green", "green")
    for seat in (green, cast.enemy, cast.spectator, cast.rival):
        with pytest.raises(Refusal, match="cannot take part"):
            handing.hand_over(cast.player, battle, seat)
    cast.campaign.sides.filter(key="green").update(is_out=True)
    handing.hand_over(cast.player, battle, green)
    assert red(cast).active_players == [green]


def test_a_stand_in_sees_the_battle_while_it_is_his(cast, battle, client_of):
    reserve = make_seat(cast.campaign, "Reserve")
    client, url = client_of(reserve), cast.campaign.url("battles:hand_over", battle.key)
    handing.hand_over(cast.player, battle, reserve)
    assert client.get(battle.get_absolute_url()).context["plays"]
    assert client.post(url, {"hand": cast.player.key}, follow=True).status_code == 200
    assert client.get(battle.get_absolute_url()).status_code == 404


def test_nobody_who_is_away_is_handed_a_battle(cast, battle):
    add_absence(cast.teammate.user, timezone.localdate(), in_days(30).date())
    with pytest.raises(Refusal, match="Teammate is away"):
        handing.hand_over(cast.player, battle, cast.teammate)


def test_a_guest_is_named_and_the_player_still_reports(cast, battle, client_of):
    handing.name_guest(cast.player, battle, "Uncle Vanya")
    assert "Uncle Vanya, for Player" in client_of(cast.enemy).get(battle.get_absolute_url()).text
    assert red(cast).active_players == [cast.player]


def test_an_agreed_date_is_in_both_calendars(cast, battle, client_of):
    at = in_days(1)
    meeting.propose(cast.player, battle, at, "The club")
    meeting.agree(cast.player, battle, seen(cast))
    assert set(calendar(cast.enemy)) == {"report"}
    url = cast.campaign.url("battles:answer_meeting", battle.key)
    client_of(cast.enemy).post(url, {"seen": seen(cast)})
    for seat in (cast.player, cast.enemy):
        entries = calendar(seat)
        assert (entries["game"].at, entries["game"].place) == (at, "The club")
        assert entries["report"].at == battle.due_at
        events = Calendar.from_ical(feed_of(seat.user)).walk("VEVENT")
        assert [event.end - event.start for event in events] == [timedelta(hours=3), timedelta()]
    assert calendar(cast.teammate) == {}
    meeting.call_off(cast.enemy, battle, seen(cast))
    assert set(calendar(cast.player)) == {"report"}


def test_nobody_agrees_to_a_proposal_that_he_has_not_seen(cast, battle):
    meeting.propose(cast.player, battle, in_days(1), "The club")
    first = seen(cast)
    meeting.propose(cast.player, battle, in_days(2), "The club")
    with pytest.raises(Refusal, match="has changed"):
        meeting.agree(cast.enemy, battle, first)


def test_a_new_player_has_not_agreed(cast, battle):
    meeting.propose(cast.player, battle, in_days(1), "The club")
    meeting.agree(cast.enemy, battle, seen(cast))
    handing.hand_over(cast.player, battle, cast.teammate)
    assert "game" not in calendar(cast.enemy)
    meeting.agree(cast.teammate, battle, seen(cast))
    assert "game" in calendar(cast.enemy)


@pytest.mark.parametrize(
    ("at", "cause"),
    [
        ("2001-01-01T10:00", "has passed"),
        ("2999-01-01T10:00", "The report is due by"),
        ("9999-12-31T23:59", "Check the year"),
    ],
)
def test_an_impossible_date_is_refused(cast, battle, client_of, at, cause):
    url = cast.campaign.url("battles:propose_meeting", battle.key)
    client = client_of(cast.player)
    page = client.post(url, fields_of(client.get(url)) | {"at": at, "place": "The club"}).text
    assert cause in page
    assert "The club" in page
    assert battle_at(cast, "d").meet_at is None
