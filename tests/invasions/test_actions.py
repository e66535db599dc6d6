from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from campaign.battles.actions import playing
from campaign.battles.actions import ruling as battle_ruling
from campaign.battles.kinds import result_of
from campaign.battles.models import Battle
from campaign.core import registry
from campaign.core.locking import wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.core.rulesets import ruleset_of
from campaign.invasions.actions import choosing, opening, ruling
from campaign.invasions.position import InvasionStep
from campaign.notifications.models import Notification
from campaign.people.actions import members
from campaign.people.actions.seating import seat_newcomer
from campaign.rules.errors import RuleError
from campaign.rules.invasion import Mode, Rules, Status
from campaign.turns import tasks
from campaign.turns.actions import mastering
from tests.invasions.play import Duel, make_duel
from tests.support.cast import make_seat, make_user, seat_cast, tick

TO_THE_CAPITAL = ["invader"] * 9


def subjects(seat):
    news = Notification.objects.filter(seat=seat, topic="invasion").order_by("pk")
    return [item.message["subject"] for item in news]


def at_stage(*battles):
    """A duel that a scenario has brought this far."""
    campaign = Campaign.objects.create(name="Loaded", ruleset="invasion")
    ruleset_of(campaign).load(campaign, {"ruleset": "invasion", "battles": list(battles)})
    cast = seat_cast(campaign)
    mastering.start(cast.master)
    tick(campaign)
    return Duel(cast, campaign.invasions.get())


def after(moment, campaign):
    with time_machine.travel(moment + timedelta(seconds=1)):
        tick(campaign)


def test_a_confirmed_result_moves_the_tracker_once_however_often_the_task_runs(duel):
    duel.report("invader")
    tick(duel.campaign)
    duel.confirm()
    assert duel.ladder.stage == 1

    for _delivery in range(3):
        wake(duel.campaign)
        tasks.advance(duel.campaign.pk)

    assert (duel.ladder.stage, duel.invasion.results.count()) == (2, 1)
    cast = duel.cast
    assert subjects(cast.teammate) == ["Northmark: your move"] * 2
    assert subjects(cast.enemy)[1:] == subjects(cast.master)[1:] == ["Northmark: Victory for Reds"]
    assert subjects(cast.spectator) == []


def test_each_choice_is_a_duty_of_the_right_side_with_its_deadline(duel):
    def owing():
        seats = list(duel.campaign.seats.active())
        return {(d.seat, d.due) for d in registry.duties_of(duel.campaign, seats)}

    due = duel.invasion.step_since + timedelta(hours=48)
    assert owing() == {(duel.cast.player, due), (duel.cast.teammate, due)}
    duel.fight("time")
    assert owing() == {(duel.cast.enemy, duel.invasion.due_at)}


def test_only_the_awaited_side_chooses_and_only_once(duel):
    invasion, field = duel.invasion, duel.campaign.battlefields.first()
    for seat in (duel.cast.enemy, duel.cast.spectator, duel.cast.master):
        with pytest.raises(Refusal):
            choosing.pick_map(seat, invasion, invasion.step_key, field)
    duel.fight("invader")
    with pytest.raises(Refusal, match="moved on"):
        choosing.pick_map(duel.cast.player, invasion, invasion.step_key, field)
    assert duel.invasion.step == InvasionStep.MAP


def test_a_stage_keeps_its_map_and_a_meeting_battle_has_the_standard_one(duel):
    duel.fight("invader")
    duel.pick("Walled town")
    duel.fight("invader")
    assert duel.invasion.position.ground.name == "Open field"
    duel.fight("defender")
    assert (duel.ladder.mode, duel.invasion.step) == (Mode.RETURN, InvasionStep.BATTLE)
    assert duel.invasion.position.ground.name == "Walled town"


def test_missed_choices_take_their_defaults(db):
    duel = make_duel(terrain="mountains")
    assert duel.campaign.due_at <= duel.invasion.due_at
    after(duel.invasion.due_at, duel.campaign)
    assert duel.invasion.position.ground.name == "Eagle pass"
    assert subjects(duel.cast.enemy)[-1] == "Northmark: Time is up: the site has picked the map"

    with time_machine.travel(duel.campaign.due_at):
        duel.fight("time")
    after(duel.invasion.due_at, duel.campaign)
    assert (duel.invasion.step, duel.ladder.mode) == (InvasionStep.BATTLE, Mode.ASSAULT)


def test_garrisons_are_agreed_by_naming_the_same_three(duel):
    red, blue = duel.cast.player, duel.cast.enemy
    choosing.propose_garrisons(red, duel.invasion, [1, 2, 3])
    choosing.propose_garrisons(duel.cast.teammate, duel.invasion, [1, 2, 3])
    choosing.propose_garrisons(blue, duel.invasion, [9, 4, 7])
    assert not duel.invasion.position.garrisons_agreed
    choosing.propose_garrisons(red, duel.invasion, [4, 7, 9])
    assert duel.ladder.rules.garrisons == (9, 7, 4)
    with pytest.raises(Refusal, match="already agreed"):
        choosing.propose_garrisons(blue, duel.invasion, [1, 2, 3])
    ruling.settle_garrisons(duel.cast.master, duel.invasion, [8, 3, 1], "Fairer")
    assert duel.ladder.rules.garrisons == (8, 3, 1)


def test_the_capital_waits_for_the_garrisons_but_not_for_ever(db):
    duel = at_stage(*TO_THE_CAPITAL)
    due = duel.invasion.due_at
    choosing.propose_garrisons(duel.cast.player, duel.invasion, [1, 2, 3])
    assert (duel.invasion.step, duel.invasion.due_at) == (InvasionStep.GARRISONS, due)
    after(due, duel.campaign)
    assert (duel.invasion.step, duel.ladder.rules.garrisons) == (InvasionStep.MAP, (10, 6, 2))


@pytest.mark.parametrize(
    ("report", "query"),
    [
        ({"minutes": 121}, "a win is claimed past the time limit"),
        ({"breach": "He burnt his own bridge"}, "a breach of conduct is alleged"),
    ],
)
def test_a_late_win_or_a_breach_waits_for_a_master(duel, report, query):
    duel.report("invader", **report)
    duel.confirm()
    tick(duel.campaign)
    assert (duel.battle.status, result_of(duel.battle).query) == (Battle.Status.REFERRED, query)

    verdict = {"outcome": "time", "no_show": False}
    battle_ruling.give_verdict(duel.cast.master, duel.battle, duel.battle.revision, verdict, "So")
    tick(duel.campaign)
    assert (duel.ladder.stage, duel.invasion.step) == (1, InvasionStep.COUNTERATTACK)


def test_a_win_on_the_last_minute_is_not_queried(duel):
    duel.report("invader", minutes=120)
    assert result_of(duel.battle).query == ""


def test_a_win_without_the_crossings_counts_as_time(duel):
    duel.pick("Two fords")
    duel.report("invader", crossings_taken=False)
    assert result_of(duel.battle).winner == "blue"
    duel.confirm()
    tick(duel.campaign)
    assert (duel.ladder.stage, duel.invasion.results.get().outcome) == (1, "time")


def test_a_dispute_holds_the_tracker_and_nobody_gives_up_meanwhile(duel):
    duel.report("invader")
    playing.dispute(duel.cast.enemy, duel.battle, duel.battle.revision, "We never played")
    after(timezone.now() + timedelta(days=30), duel.campaign)
    assert duel.battle.status == Battle.Status.DISPUTED
    with pytest.raises(Refusal, match="settled first"):
        choosing.give_up(duel.cast.player, duel.invasion, duel.invasion.step_key)


def test_an_unplayed_battle_goes_to_a_master_who_awards_it(duel):
    duel.pick()
    tick(duel.campaign)
    after(duel.battle.due_at, duel.campaign)
    assert duel.battle.is_overdue
    verdict = {"outcome": "defender", "no_show": True}
    battle_ruling.give_verdict(duel.cast.master, duel.battle, duel.battle.revision, verdict, "Away")
    tick(duel.campaign)
    assert duel.ladder.status == Status.EXPELLED


def test_a_battle_that_the_task_opens_is_watched_for_its_deadline(duel):
    after(duel.invasion.due_at, duel.campaign)
    assert duel.campaign.due_at <= duel.battle.due_at


def test_the_repeat_cap_abandons_the_invasion(db):
    duel = make_duel(ladder=Rules(max_repeats=1))
    duel.fight("time")
    assert duel.ladder.running
    duel.fight("time")
    assert duel.ladder.status == Status.ABANDONED


def test_a_master_changes_the_rules_of_an_invasion_under_way(db, client_of):
    duel = at_stage(*TO_THE_CAPITAL[:-1])
    duel.fight("invader")
    master, url = client_of(duel.cast.master), duel.invasion.url("invasions:terms")
    assert url in master.get(duel.campaign.url("setup:house_rules")).text
    terms = master.get(url).context["form"].initial | {"max_repeats": 5, "reason": "Agreed"}

    master.post(url, terms | {"garrison_holds": 3, "capital_fortress": False})
    ruling.undo(duel.cast.master, duel.invasion, duel.invasion.results.last().key, "A slip")

    assert duel.ladder.rules == Rules(garrison_holds=3, capital_fortress=False, max_repeats=5)
    duel.fight("invader")
    duel.prepare()
    master.post(url, terms | {"seen": master.get(url).context["form"].initial["seen"]})
    assert duel.ladder.rules.capital_fortress
    assert master.get(duel.invasion.get_absolute_url()).context["ladder"].minutes == 120
    with pytest.raises(Refusal, match="its briefing names the garrisons"):
        ruling.settle_garrisons(duel.cast.master, duel.invasion, [1, 2, 3], "Too late")


@pytest.mark.parametrize(("who", "end"), [("player", "abandoned"), ("enemy", "conquered")])
def test_a_side_may_give_up_between_battles(duel, who, end):
    duel.pick()
    battle = duel.battle
    choosing.give_up(getattr(duel.cast, who), duel.invasion, duel.invasion.step_key)
    battle.refresh_from_db()
    assert (duel.ladder.status, battle.status) == (end, Battle.Status.CANCELLED)


def test_undoing_gives_the_same_battle_back_to_the_same_players(duel):
    duel.fight("time")
    duel.prepare(counterattack=True)
    before, player = duel.invasion.position, duel.player()
    duel.fight("invader")
    duel.pick("Walled town")
    last = duel.invasion.results.last()
    with pytest.raises(Refusal, match="reason"):
        ruling.undo(duel.cast.master, duel.invasion, last.key, " ")

    ruling.undo(duel.cast.master, duel.invasion, last.key, "The wrong button")
    tick(duel.campaign)

    assert (duel.invasion.position, duel.player()) == (before, player)
    assert list(duel.campaign.battles.open()) == [duel.battle]
    assert duel.campaign.log.first().reason == "The wrong button"
    with pytest.raises(Refusal, match="moved on"):
        ruling.undo(duel.cast.master, duel.invasion, last.key, "A second tap")


def test_a_master_with_a_stake_leaves_rulings_to_another(duel):
    partial_master = make_seat(duel.campaign, "Partial", "red", Membership.Role.MASTER)
    with pytest.raises(Refusal, match="another master"):
        ruling.end(partial_master, duel.invasion, "conquered", "I say so")
    ruling.end(duel.cast.master, duel.invasion, "abandoned", "Stalled")
    assert duel.ladder.status == Status.ABANDONED


def test_a_pause_stops_the_clock(duel):
    due = duel.invasion.due_at
    mastering.pause(duel.cast.master, "Holidays")
    with time_machine.travel(timezone.now() + timedelta(days=5)):
        tick(duel.campaign)
        mastering.resume(duel.cast.master, "Back")
        tick(duel.campaign)
    assert duel.invasion.step == InvasionStep.MAP
    assert duel.invasion.due_at >= due + timedelta(days=5)


def test_the_campaigns_end_counts_a_confirmed_result_and_abandons_the_rest(duel):
    duel.fight("invader")
    duel.report("invader")
    duel.confirm()
    mastering.end(duel.cast.master, [], "The season is over")
    assert (duel.ladder.stage, duel.ladder.status) == (3, Status.ABANDONED)
    assert not duel.campaign.battles.open().exists()


def test_teams_are_drawn_and_a_side_that_is_manned_late_gets_its_battle(db):
    duel = make_duel(team_size=2)
    duel.cast.enemy.delete()
    duel.pick()
    assert set(duel.battle.party("red").active_players) == {duel.cast.player, duel.cast.teammate}
    latecomer = seat_newcomer(duel.campaign, make_user("Late"), "player", duel.invasion.defender)
    assert duel.player("blue") == latecomer


def test_the_site_takes_its_sides_defaults_at_once_and_confirms(db):
    duel = at_stage(*TO_THE_CAPITAL[:-1])
    duel.cast.enemy.delete()
    duel.campaign.sides.filter(key="blue").update(is_automated=True)
    wake(duel.campaign)
    tick(duel.campaign)
    for outcome in ("time", "invader"):
        duel.report(outcome)
        tick(duel.campaign)
        assert duel.invasion.step != InvasionStep.COUNTERATTACK
    duel.report("invader", minutes=600)
    assert duel.battle.status == Battle.Status.REFERRED

    latecomer = seat_newcomer(duel.campaign, make_user("Late"), "player", duel.invasion.defender)
    tick(duel.campaign)
    assert (duel.player("blue"), duel.battle.party("blue").is_automated) == (latecomer, False)


def test_an_invasion_between_two_sides_that_the_site_plays_runs_to_its_end(duel, client_of):
    cast = duel.cast
    duel.campaign.invasions.update(seed="seed")
    duel.pick()
    duel.campaign.seats.filter(side__isnull=False).delete()
    duel.campaign.sides.update(is_automated=True)
    told = len(subjects(cast.master))
    wake(duel.campaign)

    for _sweep in range(15):
        tick(duel.campaign)

    assert duel.invasion.results.count() == 12
    assert duel.ladder.status == Status.EXPELLED
    assert len(subjects(cast.master)) == told + 1
    master = client_of(cast.master)
    assert "drew the outcome by lot" in master.get(duel.invasion.get_absolute_url()).text
    fought = duel.invasion.results.last().battle
    assert master.get(fought.get_absolute_url(), follow=True).status_code == 200


def test_a_scenario_that_cannot_be_played_is_refused(db):
    campaign = Campaign.objects.create(name="Loaded", ruleset="invasion")
    with pytest.raises(RuleError, match="already over"):
        ruleset_of(campaign).load(campaign, {"ruleset": "invasion", "battles": ["defender"] * 2})
    assert not campaign.sides.exists()


def test_a_side_cannot_invade_itself(duel):
    red = duel.cast.player.side
    with pytest.raises(Refusal, match="different sides"):
        opening.open_invasion(duel.cast.master, red, red, "Home")


def test_a_battle_that_loses_its_player_is_drawn_again_by_the_invasions_seed(duel):
    for number in range(30):
        user = User.objects.create(username=f"spare{number}")
        duel.campaign.seats.create(user=user, side=duel.cast.player.side)
    duel.prepare()
    for _leaver in range(3):
        members.leave(duel.player())
        pick = duel.battle.party("red").draw[-1]
        assert pick["drawn"] == duel.player().key
        assert pick["drawn"] == duel.invasion.dice.pick(pick["roll"], pick["among"])
