"""Where the time limits of a new campaign meet each other, with all of them on."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.battles.actions import answering, filling, playing, talking
from campaign.battles.club_night import games_of
from campaign.core import registry
from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.core.setting_groups import TIME_LIMITS
from campaign.history.actions import amending
from campaign.people.actions import benching, members
from campaign.setup.actions.editing import Edit
from campaign.setup.actions.sides import add_late
from campaign.setup.latecomers import Landing
from campaign.turns.actions import mastering
from tests.history import play as history
from tests.invasions.play import make_duel
from tests.support import points, war
from tests.support.cast import make_seat, tick

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def wait(db, time_machine):
    """Let time pass, with the worker looking only when it is due and all visiting meanwhile."""
    time_machine.move_to(timezone.now(), tick=False)

    def run_for(cast, span):
        campaign, end = cast.campaign, timezone.now() + span
        tick(campaign)
        while campaign.due_at and campaign.due_at <= end:
            time_machine.move_to(max(campaign.due_at, timezone.now()), tick=False)
            campaign.seats.update(acted_at=timezone.now())
            tick(campaign)
        time_machine.move_to(end, tick=False)

    return run_for


@pytest.fixture
def cast(wait):
    return war.make_war(**TIME_LIMITS)


@pytest.fixture
def duel(wait):
    duel = make_duel()
    Campaign.objects.update(**TIME_LIMITS)
    duel.prepare()
    return duel


def subjects(seat):
    return [str(each) for each in seat.notifications.order_by("pk")]


def dispute_at_dale(cast):
    battle = war.fight(cast)
    war.report(cast.player, battle, r1a=0)
    war.report(cast.enemy, battle, b1a=30)
    playing.dispute(cast.enemy, battle, battle.revision, "A slip of the thumb")
    return battle


def test_an_invasion_does_not_hand_a_battle_back_to_one_who_passed(duel, wait):
    answering.accept(duel.player("red"), duel.battle)
    answering.pass_on(duel.cast.enemy, duel.battle)
    for _day in range(3):
        mastering.retry(duel.cast.master)
        wait(duel.cast, DAY)
        assert duel.battle.party("blue").is_automated
    told = subjects(duel.player("red"))
    assert len([each for each in told if "the site plays for him" in each]) == 1


def test_an_invasions_party_is_the_sites_while_its_player_is_benched(duel, wait):
    answering.accept(duel.player("red"), duel.battle)
    benching.set_benched(duel.cast.master, duel.cast.enemy, True, "He is ill")
    wait(duel.cast, 2 * DAY)
    assert duel.battle.party("blue").is_automated
    newcomer = make_seat(duel.campaign, "Newcomer", "blue")
    mastering.retry(duel.cast.master)
    wait(duel.cast, HOUR)
    assert duel.player("blue") == newcomer


def test_a_carried_dispute_is_no_new_game_for_its_players(cast, wait):
    dispute_at_dale(cast)
    wait(cast, 7 * DAY)
    assert (cast.campaign.turn.number, war.battle_at(cast, "d").status) == (2, "disputed")
    assert len([each for each in subjects(cast.enemy) if "drawn for battle" in each]) == 1
    assert cast.campaign.friendlies.proposed().of(cast.enemy).exists()


def test_a_carried_dispute_outlives_its_objector(cast, wait):
    dispute_at_dale(cast)
    wait(cast, 4 * DAY)
    members.leave(cast.enemy)
    heir = make_seat(cast.campaign, "Heir", "blue")
    wait(cast, 3 * DAY)
    again = war.battle_at(cast, "d")
    assert [str(each) for each in again.party("blue").appearances.all()] == ["Enemy"]
    war.confirm(again, heir, cast.player)
    assert (again.turn.number, again.settled_by) == (2, "players")


def test_a_carried_dispute_is_exported_rolled_back_rolled_and_amended(cast, wait, client_of):
    dispute_at_dale(cast)
    wait(cast, 7 * DAY)
    copy = history.load(history.exported(cast.master), cast.master.user).campaign
    assert copy.battles.open().get().status == "disputed"
    history.roll_back(cast, 2)
    wait(cast, 4 * DAY)
    assert war.battle_at(cast, "d").status == "disputed"
    wait(cast, 4 * DAY)
    rolled = war.battle_at(cast, "d")
    assert rolled.settled_by == "dice"
    amending.draft_report(cast.master, rolled.party("red"), history.half(r1a=0))
    amending.draft_report(cast.master, rolled.party("blue"), history.half(b1a=30))
    history.apply(cast, rolled)
    assert war.battle_at(cast, "d").party("red").outcome == "won"
    assert "A master amended it" in client_of(cast.enemy).get(rolled.get_absolute_url()).text


def test_a_result_that_the_site_gave_is_amended(cast, wait):
    Campaign.objects.update(approve_reports=True, rulings_wait_days=1)
    battle = war.fight(cast)
    war.report(cast.player, battle, r1a=2)
    war.report(cast.enemy, battle, b1a=30)
    war.confirm(battle, cast.player, cast.enemy)
    wait(cast, 2 * DAY)
    battle = war.battle_at(cast, "d")
    assert battle.settled_by == "site"
    amending.draft_verdict(cast.master, battle, {"result": "victory", "winner": "blue"})
    history.apply(cast, battle)
    assert cast.campaign.provinces.get(key="d").owner.key == "blue"


def test_nobody_is_asked_to_fill_in_once_the_limit_is_off(cast, wait):
    battle = war.fight(cast)
    war.report(cast.player, battle)
    wait(cast, DAY + HOUR)
    assert filling.half_to_fill(war.battle_at(cast, "d").party("red"))
    Campaign.objects.update(rulings_wait_days=None)
    cast.campaign.refresh_from_db()
    duties = registry.duties_of(cast.campaign, [cast.player])
    assert not [duty for duty in duties if duty.key.startswith("fill")]


def page_of(client, battle):
    return client.get(battle.get_absolute_url()).text


def test_a_half_is_not_filled_in_before_the_agreed_game(cast, wait, client_of):
    battle = war.fight(cast)
    cast.campaign.battles.update(meet_at=timezone.now() + 2 * DAY)
    battle.parties.update(agrees_to_meet=True)
    war.report(cast.player, battle)
    wait(cast, 3 * DAY - HOUR)
    assert not filling.half_to_fill(war.battle_at(cast, "d").party("red"))
    wait(cast, HOUR)
    filling.fill_in(cast.player, battle, history.half(b1a=30), battle.revision)
    warning = "your opponent wrote it for you"
    assert warning in page_of(client_of(cast.enemy), battle)
    assert warning in str(cast.enemy.notifications.get(cause__startswith="confirm").message)
    assert warning not in page_of(client_of(cast.player), battle)


def test_the_opponent_of_the_neutrals_is_asked_to_keep_the_secret(cast, client_of):
    guard = war.army("neutral", "c", n1a=("troll", 3))
    war.place(cast, r1=war.army("red", "b", r1a=("spear", 40)), n1=guard)
    war.move(cast, red={"r1": war.attack("c")})
    battle = war.battle_at(cast, "c")
    assert "Do not name the province" in page_of(client_of(cast.player), battle)
    answering.pass_on(cast.enemy, battle)
    assert "Do not name the province" not in page_of(client_of(cast.player), battle)


def test_a_master_reads_the_message_box_in_admin(cast, client_of):
    talking.write_note(cast.player, war.fight(cast), "Thursday at seven?")
    page = client_of(cast.master).get(reverse("admin:battles_note_changelist")).text
    assert "Thursday at seven?" in page


class TestInPoints:
    @pytest.fixture
    def cast(self, wait):
        return points.make_points_war(**TIME_LIMITS)

    def test_nobody_writes_his_own_win_over_an_absent_opponent(self, cast, client_of):
        battle = war.fight(cast)
        answering.pass_on(cast.enemy, battle)
        page = page_of(client_of(cast.player), battle)
        assert "only dice can settle" in page and "Report the battle" not in page
        answering.accept(cast.player, battle)
        home = client_of(cast.player).get(cast.campaign.get_absolute_url()).text
        assert "Dale: settle it by dice" in home and "play it and report" not in home
        assert not games_of(cast.campaign)
        with pytest.raises(Refusal, match="only dice"):
            playing.report(cast.player, battle, points.game("rout", "red"), "", battle.revision)
        playing.offer_dice(cast.player, battle)
        assert war.battle_at(cast, "d").settled_by == "dice"

    def test_a_teammate_answers_a_report_against_one_who_never_accepted(self, cast, client_of):
        battle = war.fight(cast)
        ally = make_seat(cast.campaign, "Ally", "blue")
        client = client_of(ally)
        playing.report(cast.player, battle, points.game("rout", "red"), "", battle.revision)
        assert "your side's player has not answered" in subjects(ally)[-1]
        assert "Answer for my side" in page_of(client, battle)
        client.post(cast.campaign.url("battles:answer", battle.key), {"take": "1"})
        battle = war.battle_at(cast, "d")
        assert set(battle.party("blue").active_players) == {cast.enemy, ally}
        playing.dispute(ally, battle, battle.revision, "It was never played")
        assert war.battle_at(cast, "d").status == "disputed"

    def test_no_teammate_answers_for_one_who_accepted(self, cast):
        battle = war.fight(cast)
        ally = make_seat(cast.campaign, "Ally", "blue")
        answering.accept(cast.enemy, battle)
        playing.report(cast.player, battle, points.game("rout", "red"), "", battle.revision)
        assert not subjects(ally)
        with pytest.raises(Refusal, match="does not need a player"):
            answering.take_on(ally, battle)

    def test_a_side_that_the_master_gave_to_the_site_takes_his_word(self, cast):
        battle = war.fight(cast)
        members.leave(cast.enemy)
        cast.campaign.sides.filter(key="blue").update(is_automated=True)
        tick(cast.campaign)
        playing.report(cast.player, battle, points.game("rout", "red"), "", battle.revision)
        assert war.battle_at(cast, "d").result == "rout"

    def test_a_late_side_outlasts_idle_turns_and_a_roll_back(self, cast, wait, client_of):
        history.pass_turns(cast, 2)
        side = add_late(Edit(cast.master, "He asked"), "Greys", Landing(capital="c", provinces=1))
        wait(cast, HOUR)
        side.refresh_from_db()
        assert side.forsaken_at is None
        late = client_of(make_seat(cast.campaign, "Late", side.key))
        history.roll_back(cast, 1)
        wait(cast, 4 * DAY)
        assert list(side.armies.values_list("points", flat=True)) == [1000, 1000]
        for route in ("turns:home", "history:replay", "battles:list"):
            assert late.get(cast.campaign.url(route)).status_code == 200
        copy = history.load(history.exported(cast.master), cast.master.user).campaign
        assert copy.sides.get(key=side.key).armies.count() == 2
