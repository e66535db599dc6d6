"""Orders close on Wednesdays at 21:00, and reports are due on Sundays at 23:00."""

from datetime import UTC, date, datetime, time, timedelta

import pytest

from campaign.battles.actions import ruling
from campaign.core import schedule
from campaign.core.models import Campaign
from campaign.turns.actions import mastering, steps
from tests.support.cast import tick
from tests.support.war import fight, make_war


def march(day, hour, minute=0):
    """The first of March 2027 is a Monday."""
    return datetime(2027, 3, day, hour, minute, tzinfo=UTC)


@pytest.fixture
def war(db, time_machine):
    time_machine.move_to(march(4, 12), tick=False)
    return make_war(schedule="weekly")


@pytest.mark.parametrize(
    ("ready_at", "due"),
    [(march(7, 10), march(14, 23)), (march(9, 10), march(14, 23)), (march(10, 21), march(14, 23))],
)
def test_being_prompt_leaves_the_whole_time_for_battles(war, ready_at, due):
    turn = war.campaign.turn
    steps.resolve_movement(turn, ready_at)
    assert turn.battles_due == due


def test_a_turn_that_closes_early_leaves_the_whole_time_for_orders(war):
    steps.resolve_movement(war.campaign.turn, march(7, 10))
    steps.close_turn(war.campaign.turn, march(9, 20))
    assert war.campaign.turns.get(number=2).orders_due == march(17, 21)


def test_a_turn_that_closes_late_keeps_to_the_week(war):
    steps.resolve_movement(war.campaign.turn, march(10, 21))
    steps.close_turn(war.campaign.turn, march(16, 20))
    assert war.campaign.turns.get(number=2).orders_due == march(17, 21)


@pytest.mark.parametrize(
    ("paused", "resumed", "holiday", "due"),
    [
        (march(8, 12), march(8, 18, 37), None, march(10, 21)),
        (march(8, 12), march(11, 3, 37), None, march(17, 21)),
        (march(8, 12), march(15, 12, 30), None, march(17, 21)),
        (march(8, 12), march(11, 3, 37), date(2027, 3, 17), march(24, 21)),
        (march(10, 20), march(10, 22), None, march(17, 21)),
    ],
)
def test_resuming_lands_on_the_clubs_hour(war, time_machine, paused, resumed, holiday, due):
    if holiday:
        war.campaign.holidays.create(first_day=holiday, last_day=holiday)
    time_machine.move_to(paused, tick=False)
    mastering.pause(war.master, "Away")
    time_machine.move_to(resumed, tick=False)
    mastering.resume(war.master, "Back")
    tick(war.campaign)
    assert (war.campaign.turn.number, war.campaign.turn.orders_due) == (1, due)


def test_a_battle_follows_its_phase_through_a_pause(war, time_machine, client_of):
    battle = fight(war)
    mastering.pause(war.master, "Away")
    time_machine.move_to(march(9, 3, 37), tick=False)
    assert "14 Mar" in client_of(war.master).get(war.campaign.url("turns:resume")).text
    mastering.resume(war.master, "Back")
    battle.refresh_from_db()
    assert battle.due_at == battle.turn.battles_due == march(14, 23)


def extend(cast, until):
    cast.campaign.refresh_from_db()
    mastering.extend(cast.master, mastering.phase_key(cast.campaign.turn), until, "More time")


@pytest.mark.parametrize(("days", "kept"), [(2, 5), (6, 6)])
def test_extending_a_phase_does_not_cut_a_battles_own_deadline(cast, days, kept):
    battle = fight(cast)
    due = battle.due_at
    ruling.extend(cast.master, battle, due + timedelta(days=5), "A holiday")
    extend(cast, due + timedelta(days=days))
    battle.refresh_from_db()
    assert battle.due_at == due + timedelta(days=kept)


def test_the_same_deadline_sent_twice_is_one_notice(cast):
    until = cast.campaign.turn.orders_due + timedelta(days=1)
    extend(cast, until)
    extend(cast, until)
    assert cast.player.notifications.filter(cause__startswith="clock:").count() == 1


@pytest.mark.parametrize(
    ("weekday", "hour", "is_two"), [(6, 23, False), (2, 23, True), (2, 21, True), (2, 12, True)]
)
def test_deadlines_too_close_make_a_turn_take_two_weeks(weekday, hour, is_two):
    campaign = Campaign(battles_weekday=weekday, battles_time=time(hour))
    assert schedule.takes_two_weeks(campaign) == is_two


def test_the_wizard_says_when_a_turn_takes_two_weeks(wizard):
    warning = "a turn takes two weeks"
    assert warning not in wizard.text("schedule")
    Campaign.objects.update(battles_weekday=2)
    assert warning in wizard.text("schedule")


@pytest.mark.parametrize(
    ("ruleset", "name", "value"),
    [
        ("provinces", "last_turn", 12),
        ("grid", "last_turn", 6),
        ("invasion", "ends_on", "2999-01-01"),
    ],
)
def test_the_wizard_asks_how_long_the_campaign_lasts(begin, ruleset, name, value):
    wizard = begin(ruleset)
    before = wizard.form("house_rules")
    assert wizard.submit("schedule", {name: value}).status_code == 302
    after = wizard.form("house_rules")
    changed = {key for key in after if after[key] != before[key]} - {"seen", "csrfmiddlewaretoken"}
    assert (changed, after[name]) == ({name}, str(value))
