from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.core.locking import locked, turn_taking_orders, wake
from campaign.core.models import Campaign, Heartbeat, Step
from campaign.core.refusals import Refusal
from campaign.core.tasks import sweep
from campaign.provinces.orders.actions import write_whole_sheet
from campaign.provinces.ruleset import ProvinceWar
from campaign.rules.provinces import Orders
from campaign.turns.actions import mastering, records
from tests.support.cast import tick
from tests.support.forms import fields_of
from tests.support.war import attack, confirm, fight, make_war, move, report


def make_ready(cast, *sides):
    with locked(cast.campaign.pk) as campaign:
        for side in campaign.sides.filter(key__in=sides):
            write_whole_sheet(campaign.turn, side, Orders())
        wake(campaign)
    tick(cast.campaign)


def play_a_battle(cast):
    battle = fight(cast)
    report(cast.player, battle, r1a=2)
    report(cast.enemy, battle, b1a=8)
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)


def test_a_turn_closes_when_its_battle_is_confirmed(cast):
    play_a_battle(cast)
    assert cast.campaign.turn.number == 2
    assert cast.campaign.provinces.get(key="d").owner.key == "red"
    assert cast.campaign.sides.get(key="red").realm.treasury == 120


def test_a_step_can_be_replayed_from_what_it_stored(cast):
    play_a_battle(cast)
    steps = Step.objects.exclude(kind="open")
    assert [records.replay(step) == step.after for step in steps] == [True, True]


def test_the_sweep_resolves_a_turn_at_its_deadline_and_only_once(
    cast, time_machine, django_capture_on_commit_callbacks
):
    def swept_at(moment):
        time_machine.move_to(moment, tick=False)
        with django_capture_on_commit_callbacks(execute=True):
            sweep()
            sweep()
        return Step.objects.filter(kind="move").count()

    due = cast.campaign.turn.orders_due
    assert [swept_at(due - timedelta(seconds=1)), swept_at(due)] == [0, 1]


@pytest.mark.parametrize(("early", "number"), [(True, 2), (False, 1)])
def test_resolving_early_is_a_setting(db, early, number):
    cast = make_war(resolve_when_ready=early)
    make_ready(cast, "red", "blue")
    assert cast.campaign.turn.number == 1
    make_ready(cast, "green")
    assert cast.campaign.turn.number == number


def test_unmanned_sides_give_their_own_orders_and_are_not_waited_for(db):
    cast = make_war(resolve_when_ready=True)
    cast.campaign.sides.update(is_automated=True)
    make_ready(cast, "red")
    assert cast.campaign.turn.number == 1
    make_ready(cast, "blue")
    assert cast.campaign.turns.first().sheets.get(side__key="green").is_ready


def test_a_side_that_did_nothing_has_missed_the_turn(cast, client_of):
    move(cast, red={}, green={})
    assert [miss.side.key for miss in cast.campaign.turns.first().misses.all()] == ["blue"]
    assert "Missed 1 turn" in client_of(cast.master).get(cast.campaign.url("turns:desk")).text


def test_late_and_stale_sheets_are_refused(cast, time_machine):
    turn = cast.campaign.turn
    time_machine.move_to(turn.orders_due)
    with pytest.raises(Refusal, match="deadline for orders has passed"):
        turn_taking_orders(cast.campaign, turn.key)
    tick(cast.campaign)
    with pytest.raises(Refusal, match="turn that is over"):
        turn_taking_orders(cast.campaign, turn.key)


def test_a_second_tap_on_resolve_does_not_end_the_next_turn(cast):
    seen = mastering.phase_key(cast.campaign.turn)
    move(cast)
    with pytest.raises(Refusal, match="has moved on"):
        mastering.resolve_now(cast.master, seen, "Again")


def test_resolving_the_battles_names_those_that_need_a_ruling(cast):
    fight(cast)
    seen = mastering.phase_key(cast.campaign.turn)
    with pytest.raises(Refusal, match="need a ruling first: Dale"):
        mastering.resolve_now(cast.master, seen, "Hurry")
    mastering.resolve_now(cast.master, seen, "Hurry", unplayed="dice")
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2


def test_a_pause_stops_the_clock(cast, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    due = cast.campaign.turn.orders_due
    mastering.pause(cast.master, "Holidays")
    time_machine.shift(timedelta(days=10))
    tick(cast.campaign)
    mastering.resume(cast.master, "Back")
    tick(cast.campaign)
    assert (cast.campaign.turn.number, cast.campaign.turn.orders_due) == (1, due + timedelta(10))
    assert [entry.reason for entry in cast.campaign.log.all()[:2]] == ["Back", "Holidays"]


def test_an_extension_moves_the_open_battles_too(cast):
    battle = fight(cast)
    until = battle.due_at + timedelta(days=2)
    mastering.extend(cast.master, mastering.phase_key(cast.campaign.turn), until, "Snow")
    battle.refresh_from_db()
    assert battle.due_at == until


def test_only_a_master_moves_the_clock(cast):
    with pytest.raises(Refusal, match="Only a master"):
        mastering.pause(cast.player, "I am losing")


@pytest.mark.parametrize(("down", "number"), [(timedelta(minutes=9), 2), (timedelta(hours=2), 1)])
def test_an_outage_across_a_deadline_gives_a_grace_period(cast, time_machine, down, number):
    due = cast.campaign.turn.orders_due
    Heartbeat.objects.create(at=due - down / 2)
    time_machine.move_to(due + down / 2, tick=False)
    tick(cast.campaign)
    assert cast.campaign.turn.number == number
    assert cast.campaign.turn.orders_due >= timezone.now() + down


def test_the_campaign_ends_by_its_rules(db, client_of):
    cast = make_war({"rules": {"provinces_to_win": 3}})
    move(cast, red={"r1": attack("c")})
    assert cast.campaign.has_ended
    assert (
        "Victory goes to: Reds." in client_of(cast.enemy).get(cast.campaign.get_absolute_url()).text
    )
    assert cast.enemy.notifications.filter(topic="campaign").count() == 1


def test_a_master_ends_it_and_open_battles_are_not_fought(cast):
    battle = fight(cast)
    mastering.end(cast.master, [cast.enemy.side], "The season is over")
    battle.refresh_from_db()
    assert battle.status == "cancelled"
    assert list(cast.campaign.sides.filter(has_won=True)) == [cast.enemy.side]


def test_a_step_that_keeps_failing_writes_nothing_and_sets_its_campaign_aside(
    cast, time_machine, monkeypatch
):
    def fail(*args):
        raise ValueError("broken")

    with monkeypatch.context() as broken:
        broken.setattr(ProvinceWar, "open_battles", fail)
        time_machine.move_to(cast.campaign.turn.orders_due)
        for _ in range(3):
            with pytest.raises(ValueError, match="broken"):
                tick(cast.campaign)
            time_machine.shift(timedelta(minutes=1))
        tick(cast.campaign)
    assert Campaign.objects.get(pk=cast.campaign.pk).set_aside_at
    assert not Step.objects.filter(kind="move").exists()
    assert cast.master.notifications.filter(topic="failure").count() == 1

    mastering.retry(cast.master)
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2


def test_a_deadline_at_the_end_of_the_calendar_is_refused(cast, client_of):
    client, url = client_of(cast.master), cast.campaign.url("turns:extend")
    typed = fields_of(client.get(url)) | {"until": "9999-12-31T23:59", "reason": "A slip"}
    assert "Check the year." in client.post(url, typed).text


def test_resolving_asks_about_unplayed_battles_only_if_there_are_any(cast, client_of):
    client, url = client_of(cast.master), cast.campaign.url("turns:resolve")
    battle = fight(cast)
    page = client.post(url, fields_of(client.get(url)) | {"reason": "Late"})
    assert list(page.context["form"].errors) == ["unplayed"]
    assert "Dale" in page.text
    report(cast.player, battle)
    report(cast.enemy, battle)
    client.post(url, fields_of(client.get(url)) | {"reason": "Late"})
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2
