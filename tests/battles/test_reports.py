import re
from datetime import timedelta

import pytest
from django.urls import reverse

from campaign.battles.actions import playing, ruling
from campaign.battles.models import Battle
from campaign.core import registry
from campaign.core.refusals import Refusal
from campaign.notifications.models import Notification
from campaign.provinces.battles.records import fight_of
from campaign.rules import provinces as rules
from campaign.rules.dice import Dice
from campaign.rules.errors import RuleError
from campaign.ui.times import when_text
from tests.support.cast import make_seat, tick
from tests.support.forms import fields_of
from tests.support.war import army, battle_at, confirm, fight, make_war, place, report

RED_WINS = {"result": "victory", "winner": "red"}
DRAW = {"result": "draw", "winner": None}


def url(battle, name, *args):
    return reverse(f"battles:{name}", args=[battle.campaign.key, battle.key, *args])


def owed(seat):
    seat.campaign.refresh_from_db()
    return [duty.title for duty in registry.duties_of(seat.campaign, [seat])]


def reported(cast):
    battle = fight(cast)
    report(cast.player, battle, "We held the ford", r1a=2)
    report(cast.enemy, battle, b1a=8)
    return battle


def skirmish(cast):
    """A whole report in the table's first column."""
    place(cast, r1=army("red", "b", r1a=("spear", 20)), b1=army("blue", "d", b1a=("spear", 20)))
    return reported(cast)


def test_a_card_gives_the_battles_next_deadline(cast, client_of):
    def cards(seat):
        return re.sub(r"<.*?>", "", client_of(seat).get(cast.campaign.url("battles:list")).text)

    battle = fight(cast)
    assert f"It waits for you until {when_text(battle.due_at)}" in cards(cast.player)
    report(cast.player, battle, r1a=2)
    assert f"The report is due by {when_text(battle.due_at)}" in cards(cast.player)
    report(cast.enemy, battle, b1a=8)
    assert f"the report stands at {when_text(battle.stands_at)}" in cards(cast.master)
    confirm(battle, cast.player, cast.enemy)
    assert when_text(battle.due_at) not in cards(cast.player)


def test_a_half_stays_secret_until_the_other_is_in(cast, client_of):
    battle = fight(cast)
    report(cast.player, battle, "We held the ford", r1a=2)
    page = client_of(cast.enemy).get(battle.get_absolute_url()).text
    assert "We held the ford" not in page
    assert "Captain" not in page
    assert (owed(cast.player), owed(cast.enemy)) == ([], ["Attack on Dale: play it and report"])


def test_both_see_the_losses_the_cell_and_the_result(cast, client_of):
    battle = reported(cast)
    for seat in (cast.player, cast.enemy, cast.teammate):
        page = client_of(seat).get(battle.get_absolute_url()).text
        assert "The losses differ by <strong>60</strong>" in page
        assert "301–500" in page
        assert "Victory for Reds" in page


def test_more_fallen_than_stood_is_refused_and_the_form_keeps_what_was_typed(cast, client_of):
    battle, client = fight(cast), client_of(cast.enemy)
    form = fields_of(client.get(url(battle, "report")))
    response = client.post(url(battle, "report"), form | {"fallen0": 41, "story": "A long tale"})

    assert response.status_code == 422
    assert "Spearmen: at most 40." in response.text
    assert fields_of(response)["story"] == ["A long tale"]
    assert not battle_at(cast, "d").has_reports
    with pytest.raises(RuleError):
        report(cast.enemy, battle, b1a=41)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"fallen0": 3, "end0": "reserve"}, "stayed in the reserve"),
        ({"end0": "left"}, "give the battle turn on which it left"),
    ],
)
def test_an_impossible_end_names_the_regiment(cast, client_of, typed, cause):
    battle, client = fight(cast), client_of(cast.enemy)
    form = fields_of(client.get(url(battle, "report")))
    text = client.post(url(battle, "report"), form | typed).text
    assert "Regiment Spearmen" in text
    assert cause in text


def test_a_late_report_is_refused_and_kept_on_the_page(cast, client_of):
    battle, client = fight(cast), client_of(cast.enemy)
    form = fields_of(client.get(url(battle, "report")))
    ruling.roll_dice(cast.master, battle, "No time")
    response = client.post(url(battle, "report"), form | {"story": "Too slow"})
    assert "This battle is over" in response.text
    assert fields_of(response)["story"] == ["Too slow"]


def test_only_the_drawn_player_reports(cast):
    with pytest.raises(Refusal, match="do not play this battle"):
        report(cast.teammate, fight(cast))


def test_a_changed_report_must_be_confirmed_again(cast):
    battle = reported(cast)
    confirm(battle, cast.enemy)
    seen = battle.revision
    report(cast.player, battle, r1a=0)
    with pytest.raises(Refusal, match="has changed since"):
        playing.confirm(cast.enemy, battle, seen)
    confirm(battle, cast.player)
    assert battle.status == "confirming"


def test_a_whole_report_stands_after_48_hours(cast, time_machine):
    battle = reported(cast)
    time_machine.move_to(battle.whole_at + timedelta(hours=47, minutes=59))
    tick(cast.campaign)
    assert battle_at(cast, "d").status == "confirming"
    time_machine.shift(timedelta(minutes=2))
    tick(cast.campaign)
    assert battle_at(cast, "d").settled_by == "silence"
    assert cast.campaign.turn.number == 2


def test_a_dispute_waits_for_a_master_however_long(cast, client_of, time_machine):
    battle = reported(cast)
    playing.dispute(cast.enemy, battle, battle.revision, "Six of his fell")
    time_machine.move_to(battle.due_at + timedelta(days=30))
    tick(cast.campaign)
    assert (
        "the report is disputed" in client_of(cast.master).get(cast.campaign.url("turns:desk")).text
    )

    with pytest.raises(Refusal, match="Give a reason"):
        ruling.give_verdict(cast.master, battle, battle.revision, DRAW, "")
    ruling.give_verdict(cast.master, battle, battle.revision, DRAW, "I counted them")
    tick(cast.campaign)
    assert cast.campaign.provinces.get(key="d").owner.key == "blue"
    assert str(cast.campaign.log.first()) == "Gave a verdict at Dale: Draw"


def test_the_players_can_mend_a_dispute_themselves(cast):
    battle = reported(cast)
    playing.dispute(cast.enemy, battle, battle.revision, "Six of his fell")
    report(cast.player, battle, r1a=6)
    confirm(battle, cast.player, cast.enemy)
    assert battle.settled_by == "players"


def test_a_master_corrects_a_report(cast, client_of):
    battle, client = reported(cast), client_of(cast.master)
    page = url(battle, "enter_report", 1)
    form = fields_of(client.get(page))
    assert form["fallen0"] == ["8"]
    client.post(page, form | {"fallen0": 30, "reason": "A slip of the thumb"})
    assert "Rout: Reds won" in client.get(battle.ruling_url).text
    assert cast.campaign.log.first().reason == "A slip of the thumb"


def test_agreed_reports_wait_for_approval_if_the_campaign_says_so(db):
    cast = make_war(approve_reports=True)
    battle = reported(cast)
    confirm(battle, cast.player, cast.enemy)
    assert battle.status == "referred"
    ruling.approve(cast.master, battle, battle.revision)
    assert battle_at(cast, "d").status == "settled"


def test_a_win_with_nobody_standing_waits_for_a_master(cast):
    place(cast, r1=army("red", "b", r1a=("spear", 5)), b1=army("blue", "d", b1a=("spear", 40)))
    battle = fight(cast)
    report(cast.player, battle, r1a=5)
    report(cast.enemy, battle, b1a=10)
    confirm(battle, cast.player, cast.enemy)
    assert battle.status == "referred"


def test_a_master_accepts_a_joint_proposal_in_one_tap(cast, client_of):
    battle, client = skirmish(cast), client_of(cast.master)
    confirm(battle, cast.player, cast.enemy, proposal=RED_WINS)
    desk = client.get(cast.campaign.url("turns:desk"))
    assert "Accept: Victory for Reds" in desk.text
    client.post(url(battle, "approve"), fields_of(desk))
    assert battle_at(cast, "d").verdict == RED_WINS


@pytest.mark.parametrize(("blues", "status"), [(RED_WINS, "settled"), (DRAW, "referred")])
def test_a_setting_accepts_proposals_that_agree(db, blues, status):
    cast = make_war(accept_proposals=True)
    battle = skirmish(cast)
    confirm(battle, cast.player, proposal=RED_WINS)
    confirm(battle, cast.enemy, proposal=blues)
    assert battle.status == status


def test_two_players_may_agree_to_dice(cast):
    battle = fight(cast)
    playing.offer_dice(cast.player, battle)
    assert battle_at(cast, "d").status == "fighting"
    playing.offer_dice(cast.enemy, battle)
    battle = battle_at(cast, "d")
    assert (battle.settled_by, battle.is_whole) == ("dice", True)


def test_the_site_answers_for_an_unmanned_side(cast):
    cast.enemy.delete()
    cast.campaign.sides.filter(key="blue").update(is_automated=True)
    cast.campaign.armies.filter(key="b1").update(side=None)
    cast.campaign.neutrals = "site"
    cast.campaign.save()
    battle = fight(cast)
    report(cast.player, battle, r1a=1)
    confirm(battle, cast.player)
    assert battle.status == "settled"
    assert battle_at(cast, "d").party("neutral").report["regiments"].keys() == {"b1a"}


def test_a_playing_master_leaves_his_battle_to_another(db):
    cast = make_war(masters_may_play=True)
    partisan = make_seat(cast.campaign, "Partisan", "red", role="master")
    battle = reported(cast)
    with pytest.raises(Refusal, match="another master rules"):
        ruling.give_verdict(partisan, battle, battle.revision, RED_WINS, "Because")
    cast.master.delete()
    ruling.give_verdict(partisan, battle, battle.revision, RED_WINS, "Nobody else can")
    assert battle_at(cast, "d").status == "settled"


def test_a_master_reassigns_a_battle_but_not_to_the_opponent(cast):
    party = fight(cast).party("red")
    with pytest.raises(Refusal, match="not with the opponent"):
        ruling.reassign(cast.master, party, [cast.enemy], "Swap")
    ruling.reassign(cast.master, party, [cast.teammate], "Away")
    assert (owed(cast.player), len(owed(cast.teammate))) == ([], 1)
    assert Notification.objects.filter(seat=cast.teammate, cause__startswith="assigned").exists()


class TestOverdue:
    @pytest.fixture
    def lapse(self, db, time_machine):
        def let_the_deadline_pass(policy, half=False):
            cast = make_war(overdue=policy)
            battle = fight(cast)
            if half:
                report(cast.player, battle)
            time_machine.move_to(battle.due_at + timedelta(seconds=1))
            tick(cast.campaign)
            return cast, Battle.objects.get(pk=battle.pk)

        return let_the_deadline_pass

    def test_it_waits_for_a_master_who_is_told_once(self, lapse):
        cast, battle = lapse("wait")
        tick(cast.campaign)
        assert (battle.is_overdue, cast.campaign.turn.number) == (True, 1)
        assert cast.master.notifications.filter(cause__startswith="overdue").count() == 1

    def test_dice_settle_it(self, lapse):
        cast, battle = lapse("dice")
        assert (battle.settled_by, cast.campaign.turn.number) == ("dice", 2)

    def test_half_a_report_goes_to_a_master_whatever_the_setting(self, lapse):
        _, battle = lapse("dice", half=True)
        assert (battle.status, battle.is_overdue) == ("fighting", True)

    def test_it_is_carried_over_with_its_kind_forces_and_players(self, lapse, time_machine):
        cast, battle = lapse("carry")
        assert (battle.status, cast.campaign.turn.number) == ("carried", 2)
        time_machine.move_to(cast.campaign.turn.orders_due)
        tick(cast.campaign)
        again = battle_at(cast, "d")
        red = again.party("red")
        assert (again.turn.number, list(red.players.all())) == (2, [cast.player])
        assert (red.briefing["kind"], red.briefing["values"]) == (
            "attack",
            {"red": 450, "blue": 400},
        )


def test_dice_never_give_a_win_to_a_party_with_nobody_standing(cast):
    place(cast, r1=army("red", "b", r1a=("spear", 1)), b1=army("blue", "d", b1a=("troll", 5)))
    fought = fight_of(fight(cast))
    table = rules.Rules()
    reports = [rules.roll_report(table, fought, Dice(str(seed))) for seed in range(60)]
    assert not any(rules.judge(table, fought, each).needs_approval for each in reports)
    assert any(each.verdict == rules.Verdict(rules.Result.DRAW) for each in reports)


def test_a_disputed_report_is_let_stand_for_a_reason_and_only_once(cast):
    battle = reported(cast)
    playing.dispute(cast.enemy, battle, battle.revision, "Six of his fell")
    with pytest.raises(Refusal, match="Give a reason"):
        ruling.approve(cast.master, battle, battle.revision, " ")
    ruling.approve(cast.master, battle, battle.revision, "I counted two")
    with pytest.raises(Refusal, match="is over"):
        ruling.approve(cast.master, battle, battle.revision, "I counted two")


def test_a_teammate_reads_the_battle_but_cannot_answer_it(cast, client_of):
    battle, client = reported(cast), client_of(cast.teammate)
    page = client.get(battle.get_absolute_url()).text
    assert "Victory for Reds" in page
    assert "Your regiments" in page
    assert "Confirm the report" not in page
    assert client.post(url(battle, "confirm"), {"seen": battle.revision}).status_code == 404
