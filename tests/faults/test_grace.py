"""Whoever reaches a campaign first after an outage finds its deadlines moved."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from campaign.battles.actions import playing
from campaign.battles.models import Battle
from campaign.core import outages, registry
from campaign.core.models import Campaign, Heartbeat
from campaign.core.tasks import sweep
from campaign.provinces.orders import actions as orders
from campaign.turns.actions import mastering
from tests.invasions.play import make_duel
from tests.support.cast import tick
from tests.support.war import attack, fight, make_war, report

HOUR = timedelta(hours=1)


@pytest.fixture
def down_across(time_machine):
    """The site is down from an hour before a deadline to an hour after. Gives the grace's end."""

    def outage(deadline, after=HOUR):
        outages.beat(deadline - HOUR)
        time_machine.move_to(deadline + after, tick=False)
        return timezone.now() + min(HOUR + after, outages.LONGEST_GRACE)

    return outage


@pytest.fixture(params=["the sweep", "an old message", "a person"])
def come_back(request):
    def run(cast):
        if request.param == "an old message":
            tick(cast.campaign)
        elif request.param == "a person":
            mastering.retry(cast.master)
        sweep()
        tick(cast.campaign)

    return run


def told(seat):
    return seat.notifications.filter(cause__startswith="outage:").count()


def test_orders_get_more_time_and_everyone_is_told_why(cast, down_across, come_back, client_of):
    grace_ends = down_across(cast.campaign.turn.orders_due)
    come_back(cast)
    assert (cast.campaign.turn.number, cast.campaign.turn.orders_due) == (1, grace_ends)
    assert told(cast.player) == told(cast.master) == 1
    assert "The site was down" in client_of(cast.player).get("/inbox/").text


def test_the_sweeps_wait_for_a_lost_web_server_and_then_grant_grace(cast, down_across):
    long_ago = datetime(2020, 1, 1, tzinfo=UTC)  # the database keeps its own, real clock
    grace_ends = down_across(cast.campaign.turn.orders_due)
    Heartbeat.objects.update(served_at=long_ago)
    last_sweep, deadline = Heartbeat.objects.get().at, cast.campaign.turn.orders_due
    sweep()
    assert (Heartbeat.objects.get().at, cast.campaign.turn.orders_due) == (last_sweep, deadline)
    outages.note_serving()
    sweep()
    tick(cast.campaign)
    assert (cast.campaign.turn.number, cast.campaign.turn.orders_due) == (1, grace_ends)


def test_the_grace_is_twelve_hours_at_most_and_then_the_turn_goes_on(
    cast, down_across, time_machine
):
    down_across(cast.campaign.turn.orders_due, after=100 * HOUR)
    sweep()
    time_machine.shift(12 * HOUR)
    outages.beat(timezone.now())
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2


def test_an_order_saved_before_the_first_sweep_is_taken(cast, down_across):
    turn = cast.campaign.turn
    grace_ends = down_across(turn.orders_due)
    orders.give_order(cast.player, turn.key, "r1", attack("d"))
    assert Heartbeat.objects.get().at < timezone.now()  # /healthz still says that nothing sweeps
    sweep()
    tick(cast.campaign)
    assert cast.campaign.turn.orders_due == grace_ends
    assert turn.sheets.get().entries.count() == 1


def test_resolve_now_before_the_first_sweep_is_not_postponed(cast, down_across, time_machine):
    down_across(cast.campaign.turn.orders_due)
    time_machine.move_to(timezone.now(), tick=True)
    mastering.resolve_now(cast.master, mastering.phase_key(cast.campaign.turn), "All are here")
    sweep()
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2


def test_an_unplayed_battle_does_not_go_to_the_dice(db, down_across, come_back):
    cast = make_war(overdue=Campaign.Overdue.DICE)
    battle = fight(cast)
    grace_ends = down_across(battle.due_at)
    come_back(cast)
    battle.refresh_from_db()
    assert (battle.status, battle.due_at) == (Battle.Status.FIGHTING, grace_ends)
    assert cast.campaign.turn.battles_due == grace_ends


def test_acting_on_a_battle_before_the_first_sweep_does_not_make_it_overdue(db, down_across):
    cast = make_war(overdue=Campaign.Overdue.CARRY)
    battle = fight(cast)
    down_across(battle.due_at)
    playing.offer_dice(cast.player, battle)
    battle.refresh_from_db()
    assert (battle.status, battle.is_overdue) == (Battle.Status.FIGHTING, False)


def test_a_report_does_not_stand_by_a_silence_that_was_the_sites(cast, down_across, come_back):
    battle = fight(cast)
    report(cast.player, battle, r1a=2)
    report(cast.enemy, battle, b1a=20)
    tick(cast.campaign)
    grace_ends = down_across(battle.stands_at)
    come_back(cast)
    battle.refresh_from_db()
    assert (battle.status, battle.stands_at) == (Battle.Status.CONFIRMING, grace_ends)


def test_an_ambusher_still_chooses_before_the_battle_is_due(cast, down_across):
    battle = fight(cast)
    Battle.objects.update(status=Battle.Status.PREPARING, choose_by=battle.due_at - HOUR / 2)
    Campaign.objects.update(due_at=battle.due_at - HOUR / 2)
    grace_ends = down_across(battle.due_at)
    sweep()
    battle.refresh_from_db()
    assert (battle.choose_by, battle.due_at) == (grace_ends - HOUR, grace_ends)


def test_an_invasions_choice_does_not_take_its_default(db, down_across, come_back):
    duel = make_duel()
    step = duel.invasion.step_key
    grace_ends = down_across(duel.invasion.due_at)
    come_back(duel.cast)
    assert (duel.invasion.step_key, duel.invasion.due_at) == (step, grace_ends)
    assert told(duel.cast.enemy) == 1


def test_an_invasions_battle_is_not_overdue(db, down_across, come_back):
    duel = make_duel()
    duel.prepare()
    tick(duel.campaign)
    grace_ends = down_across(duel.battle.due_at)
    come_back(duel.cast)
    assert (duel.battle.is_overdue, duel.battle.due_at) == (False, grace_ends)


def test_an_outage_across_no_deadline_changes_nothing(cast, down_across, come_back):
    due = cast.campaign.turn.orders_due
    down_across(due - 5 * HOUR)
    come_back(cast)
    assert (cast.campaign.turn.orders_due, told(cast.player)) == (due, 0)


def test_one_campaigns_fault_does_not_stop_the_sweep(cast, down_across, monkeypatch):
    monkeypatch.setattr(registry, "postponers", [lambda campaign, postpone: 1 / 0])
    down_across(cast.campaign.turn.orders_due)
    sweep()
    assert Heartbeat.objects.get().at == timezone.now()


def test_a_restore_that_lands_in_mid_sweep_still_gives_grace(cast, down_across):
    grace_ends = down_across(cast.campaign.turn.orders_due)
    backed_up = [Heartbeat.objects.get().at]
    outages.beat(timezone.now())

    def restore_while_the_write_waits(execute, sql, *arguments):
        if backed_up and sql.startswith('UPDATE "core_heartbeat"'):
            outages.beat(backed_up.pop())
        return execute(sql, *arguments)

    with connection.execute_wrapper(restore_while_the_write_waits):
        sweep()
    tick(cast.campaign)
    assert (cast.campaign.turn.number, cast.campaign.turn.orders_due) == (1, grace_ends)
