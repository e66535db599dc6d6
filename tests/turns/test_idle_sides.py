"""Sides whose players stop coming, and requests that no master answers."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from campaign.core.automation import automated_sides
from campaign.core.locking import wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.orders.actions import set_ready
from campaign.people.actions import applying, inviting, members
from campaign.turns.actions import advancing
from tests.grid import field
from tests.history.play import step
from tests.invasions.play import make_duel
from tests.support.cast import make_seat, make_user, seat_cast, tick
from tests.support.war import make_war

DAY = timedelta(days=1)


@pytest.fixture
def later(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def wait(campaign, span):
        time_machine.shift(span)
        tick(campaign)

    return wait


def sites_acts(campaign):
    return [str(entry) for entry in campaign.log.filter(is_sites=True).reverse()]


def war(**settings):
    return make_war(**{"idle_turns": 2} | settings)


def squads(**settings):
    cast = field.start(seat_cast(field.new_campaign()))
    Campaign.objects.update(**{"idle_turns": 2} | settings)
    cast.campaign.refresh_from_db()
    return cast


def play_without_blue(cast, later, turns):
    for _ in range(turns):
        later(cast.campaign, timedelta(minutes=1))
        set_ready(cast.player, cast.campaign.turn.key, True)
        step(cast.master)
        tick(cast.campaign)


@pytest.mark.parametrize(("idle_turns", "number"), [(2, 2), (None, 1)])
def test_a_side_with_no_active_player_does_not_delay_resolving_early(db, idle_turns, number):
    cast = war(idle_turns=idle_turns, resolve_when_ready=True)
    Membership.objects.filter(pk__in=[cast.enemy.pk, cast.teammate.pk]).update(
        benched_at=timezone.now(), is_benched_by_master=True
    )
    set_ready(cast.player, cast.campaign.turn.key, True)
    tick(cast.campaign)
    assert cast.campaign.turn.number == number


def test_a_live_event_waits_for_the_side_that_the_master_orders(db):
    cast = squads(schedule="manual", resolve_when_ready=True)
    members.remove(cast.master, cast.enemy)
    for seat in (cast.player, cast.teammate):
        set_ready(seat, cast.campaign.turn.key, True)
    tick(cast.campaign)
    assert (cast.campaign.turn.number, cast.campaign.turn.phase) == (1, "orders")


@pytest.mark.parametrize("make", [war, squads])
def test_the_site_plays_after_two_missed_turns_until_a_player_is_back(make, later):
    cast = make()
    campaign = cast.campaign
    play_without_blue(cast, later, 1)
    assert not automated_sides(campaign)
    play_without_blue(cast, later, 1)
    assert "blue" in automated_sides(campaign)
    assert f"Began to play for {cast.enemy.side}, which has no active player" in sites_acts(
        campaign
    )
    third = campaign.turn
    play_without_blue(cast, later, 1)
    assert third.sheets.get(side__key="blue").entries.exists()
    User.objects.filter(pk=cast.enemy.user_id).update(seen_at=timezone.now())
    assert "blue" not in automated_sides(campaign)
    wake(campaign)
    tick(campaign)
    assert sites_acts(campaign)[-1] == f"Stopped playing for {cast.enemy.side}"


def test_a_side_whose_player_still_comes_only_holds(later):
    cast = war()
    play_without_blue(cast, later, 1)
    User.objects.filter(pk=cast.enemy.user_id).update(seen_at=timezone.now())
    play_without_blue(cast, later, 1)
    assert automated_sides(cast.campaign) == {"green"}


def test_the_first_free_player_to_ask_gets_the_side(later, client_of):
    cast = war()
    first, second = (make_seat(cast.campaign, name) for name in ("First", "Second"))
    with pytest.raises(Refusal):
        applying.take_side(first, "blue")
    play_without_blue(cast, later, 2)
    home = cast.campaign.get_absolute_url()
    assert "Blues: this side needs a player" in client_of(first).get(home).text
    assert "needs a player" not in client_of(cast.player).get(home).text
    for seat in (cast.player, cast.spectator):
        with pytest.raises(Refusal):
            applying.take_side(seat, "blue")
    for seat in (first, second):
        client_of(seat).post(cast.campaign.url("people:take_side"), {"side": "blue"})
        seat.refresh_from_db()
    assert (first.side.key, second.side) == ("blue", None)


@pytest.mark.parametrize("admits", [False, True])
def test_an_unanswered_stranger_lapses_or_joins_the_thinnest_side(later, client_of, admits):
    cast = war(desk_wait_days=3, takes_applications=True, admits_unanswered=admits, idle_turns=None)
    campaign = cast.campaign
    applying.apply(cast.stranger, campaign, cast.player.side, "")
    for who, route in ((cast.master, "turns:desk"), (cast.stranger, "people:apply")):
        assert "With no answer by" in client_of(who).get(campaign.url(route)).text
    later(campaign, 2 * DAY)
    assert campaign.applications.exists()
    later(campaign, DAY)
    assert not campaign.applications.exists()
    seats = campaign.seats.filter(user=cast.stranger)
    assert [seat.side.key for seat in seats] == (["green"] if admits else [])
    assert "Stranger" in sites_acts(campaign)[0]


def test_a_newcomer_with_no_side_gets_one_unless_he_wants_none(later, client_of):
    cast = war(desk_wait_days=3, idle_turns=None)
    [link] = inviting.invite(cast.master, "player")
    eager, neutral = (inviting.accept(make_user(name), link) for name in ("Eager", "Neutral"))
    desk = client_of(cast.master).get(cast.campaign.url("turns:desk")).text
    assert "Eager has joined, and has no side yet" in desk
    client_of(neutral).post(cast.campaign.url("people:take_side"), {"side": ""})
    later(cast.campaign, 3 * DAY)
    for seat in (eager, neutral):
        seat.refresh_from_db()
    assert (eager.side.key, neutral.side) == ("green", None)
    assert sites_acts(cast.campaign) == ["Put Eager on the side Greens"]


@pytest.mark.parametrize("days", [3, None])
def test_a_failed_step_is_tried_again_by_itself(later, time_machine, days):
    campaign = war(desk_wait_days=days).campaign
    Campaign.objects.update(set_aside_at=timezone.now(), failures=3)
    for is_due in (False, True):
        time_machine.shift(2 * DAY)
        advancing.retry_set_aside(timezone.now())
        campaign.refresh_from_db()
        assert (campaign.set_aside_at is None) == bool(days and is_due)


def test_in_a_league_the_site_plays_for_a_side_that_lets_its_battle_lie(later):
    duel = make_duel()
    cast, campaign = duel.cast, duel.cast.campaign
    Campaign.objects.update(idle_turns=2)
    for _ in range(40):
        User.objects.filter(pk=cast.player.user_id).update(seen_at=timezone.now())
        later(campaign, DAY)
        if automated_sides(campaign):
            break
    assert automated_sides(campaign) == {"blue"}
    [battle] = campaign.battles.open().with_parties()
    assert timezone.now() - battle.due_at < 8 * DAY
    assert [party.is_automated for party in battle.parties.all()] == [False, True]
