"""Who may end a dispute or change a master's report, and what carrying a battle over keeps."""

from datetime import timedelta

import pytest

from campaign.battles.actions import handing, playing, ruling
from campaign.core.models import Turn
from campaign.core.refusals import Refusal
from campaign.rules import codec, grid
from campaign.rules import provinces as rules
from tests.battles.test_reports import reported, url
from tests.grid import field
from tests.history.play import half, step
from tests.support.cast import seat_cast, tick
from tests.support.dice import seed_that
from tests.support.forms import fields_of
from tests.support.war import battle_at, confirm, fight, move, report


def is_on_the_desk(cast, client_of):
    desk = client_of(cast.master).get(cast.campaign.url("turns:desk"))
    return "the report is disputed" in desk.text


@pytest.mark.parametrize("fallen", [2, 3], ids=["unchanged", "changed"])
def test_a_disputed_report_sent_again_stays_disputed(cast, client_of, time_machine, fallen):
    battle = reported(cast)
    playing.dispute(cast.enemy, battle, battle.revision, "Six of his fell")
    report(cast.player, battle, r1a=fallen)
    confirm(battle, cast.player)
    time_machine.move_to(battle.whole_at + timedelta(hours=49))
    tick(cast.campaign)

    battle = battle_at(cast, "d")
    assert (battle.status, battle.party("blue").dispute) == ("disputed", "Six of his fell")
    assert is_on_the_desk(cast, client_of)


def test_a_new_story_voids_no_confirmation(cast):
    battle = reported(cast)
    confirm(battle, cast.enemy)
    report(cast.player, battle, "A better tale", r1a=2)
    confirm(battle, cast.player)
    assert (battle.status, battle.party("red").story) == ("settled", "A better tale")


def test_a_teammate_neither_ends_nor_replaces_an_objection(cast):
    battle = fight(cast)
    handing.bring_along(cast.player, battle, cast.teammate)
    report(cast.player, battle, r1a=2)
    report(cast.enemy, battle, b1a=8)
    playing.dispute(cast.player, battle, battle.revision, "Ten fell")
    playing.dispute(cast.teammate, battle, battle.revision, "Or nine")
    with pytest.raises(Refusal, match="Only he or a master"):
        confirm(battle, cast.teammate)
    assert battle_at(cast, "d").party("red").dispute == "Ten fell\n\nOr nine"
    for _twice in range(2):
        playing.dispute(cast.player, battle, battle.revision, "And one fled")
    assert battle_at(cast, "d").party("red").dispute == "Ten fell\n\nOr nine\n\nAnd one fled"
    confirm(battle, cast.player)
    assert battle.status == "confirming"


def test_a_masters_correction_is_shown_as_his_and_no_player_undoes_it(cast, client_of):
    battle, client = reported(cast), client_of(cast.player)
    playing.dispute(cast.enemy, battle, battle.revision, "Six of his fell")
    red = battle.party("red")
    ruling.enter_report(cast.master, red, battle.revision, half(r1a=6), red.story, "I counted six")
    assert battle_at(cast, "d").status == "confirming"
    for seat in (cast.player, cast.enemy):
        page = client_of(seat).get(battle.get_absolute_url())
        assert "A master entered this report. I counted six" in page.text
        assert "I counted six" in str(seat.notifications.first().message)

    form = fields_of(client.get(url(battle, "report")))
    refused = client.post(url(battle, "report"), form | {"fallen1": 2, "story": "Only two"})
    assert "Only a master can change" in refused.text
    assert fields_of(refused)["story"] == ["Only two"]
    assert battle_at(cast, "d").party("red").report == half(r1a=6)

    report(cast.enemy, battle, b1a=7)
    assert "has changed his report" in str(cast.master.notifications.first().message)


def test_a_player_tells_his_story_beside_a_masters_report(cast, client_of):
    battle, master, player = fight(cast), client_of(cast.master), client_of(cast.player)
    page = url(battle, "enter_report", 0)
    master.post(page, fields_of(master.get(page)) | {"fallen1": 6, "reason": "By phone"})
    page = url(battle, "report")
    player.post(page, fields_of(player.get(page)) | {"story": "We held"})
    red = battle_at(cast, "d").party("red")
    assert (red.story, red.is_corrected) == ("We held", True)
    with pytest.raises(Refusal, match="only a master can leave it to dice"):
        playing.offer_dice(cast.enemy, battle)


def test_the_same_holds_where_one_player_reports_for_both(db):
    cast = field.start(seat_cast(field.new_campaign()))
    battle = field.fight(cast)
    red, blue = (battle.party(key).active_players[0] for key in ("red", "blue"))

    def won_by(winner):
        battle.refresh_from_db()
        return codec.dump(grid.GridReport(winner=winner))

    def send(seat, winner):
        playing.report(seat, battle, won_by(winner), "", battle.revision)
        battle.refresh_from_db()
        return battle.status

    send(red, "red")
    playing.dispute(blue, battle, battle.revision, "We won")
    assert [send(red, "red"), send(red, None), send(blue, "blue")] == [
        "disputed",
        "disputed",
        "confirming",
    ]
    ruling.enter_report(cast.master, battle.party("red"), battle.revision, won_by(None), "", "Seen")
    for seat in (red, blue):
        with pytest.raises(Refusal, match="Only a master can change"):
            send(seat, "blue")


def test_a_carried_half_is_announced_and_comes_back_as_a_draft(cast, client_of):
    battle, master = fight(cast), client_of(cast.master)
    report(cast.player, battle, "We held the ford", r1a=7)
    page = master.get(url(battle, "carry_over"))
    assert "The report of Reds does not count now, and is kept as its draft" in page.text
    master.post(url(battle, "carry_over"), fields_of(page) | {"reason": "Flu"})
    tick(cast.campaign)
    for unplayed in ("", "carry", ""):
        step(cast.master, unplayed)

    again, player = battle_at(cast, "d"), client_of(cast.player)
    assert again.turn.number == 3
    assert "kept as a draft" in player.get(again.get_absolute_url()).text
    form = fields_of(player.get(url(again, "report")))
    assert (form["fallen1"], form["story"]) == (["7"], ["We held the ford"])


def test_an_ambush_is_said_and_logged_to_be_called_off(cast, client_of):
    Turn.objects.update(seed=seed_that(lambda dice: dice.roll("stealth.r1").value == 20))
    move(cast, red={"r1": rules.Order(rules.OrderKind.SCOUT, "d", {"r1a": 4})})
    battle, master = battle_at(cast, "d"), client_of(cast.master)
    assert "Carry over" not in master.get(battle.ruling_url).text
    assert (
        "Dale (called off if carried over)" in master.get(cast.campaign.url("turns:resolve")).text
    )
    page = master.get(url(battle, "carry_over"))
    assert "so it is never played" in page.text
    master.post(url(battle, "carry_over"), fields_of(page) | {"reason": "Flu"})
    assert str(cast.campaign.log.first()).startswith("Called off the battle at Dale")


def test_a_players_old_tab_does_not_overwrite_his_newer_report(cast):
    battle = fight(cast)
    old = battle.revision
    report(cast.player, battle, r1a=2)
    with pytest.raises(Refusal, match="changed since"):
        playing.report(cast.player, battle, half(r1a=5), "", old)
    playing.report(cast.player, battle, half(r1a=2), "", old)  # a double tap
    assert battle_at(cast, "d").party("red").report == half(r1a=2)
