"""What the site does by itself when its masters do not come."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.battles.actions import filling, playing
from campaign.core.founding import found_campaign
from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.core.setting_groups import TIME_LIMITS
from campaign.diplomacy.actions import relaying, writing
from campaign.notifications.models import Mail
from campaign.setup.actions import archiving
from campaign.turns.actions import mastering
from tests.support.cast import make_user, tick
from tests.support.forms import fields_of
from tests.support.war import battle_at, confirm, fight, make_war, report

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def war(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return make_war(**TIME_LIMITS | {"idle_turns": None, "bench_after_days": None})


@pytest.fixture
def wait(war, time_machine):
    """Let time pass, with the worker looking only when the campaign is due."""

    def run_for(span):
        end = timezone.now() + span
        tick(war.campaign)
        while war.campaign.due_at and war.campaign.due_at <= end:
            time_machine.move_to(max(war.campaign.due_at, timezone.now()), tick=False)
            tick(war.campaign)
        time_machine.move_to(end, tick=False)

    return run_for


def sites_acts(cast):
    return [(it.actor_name, str(it)) for it in cast.campaign.log.filter(is_sites=True).reverse()]


def page_of(client, battle):
    return client.get(battle.get_absolute_url()).text


def desk_of(cast):
    return cast.campaign.url("turns:desk")


def battle_at_turn(cast, number):
    return cast.campaign.battles.with_parties().get(turn__number=number, subject="d")


def write(cast):
    return writing.write_to_sides(cast.player, [cast.enemy.side], "A truce", "Until spring.")


def test_new_campaigns_have_the_limits_and_older_ones_are_offered_them(cast, client_of):
    new = found_campaign(make_user("Founder"), "New", "provinces").campaign
    assert (new.overdue, new.letters_wait_hours, new.masters_away_days) == ("once", 24, 14)
    client, url = client_of(cast.master), cast.campaign.url("setup:house_rules")
    assert "Hours that a letter waits: 24" in client.get(url).text
    Campaign.objects.update(**TIME_LIMITS, resolve_when_ready=True)
    assert "leave you less to do" not in client.get(url).text
    assert "House rule</span>" not in client.get(cast.campaign.url("setup:rules")).text


class TestLetters:
    def test_one_passes_on_after_a_day_and_both_ends_knew_when(self, war, wait, client_of):
        wait(HOUR)
        letter = write(war)
        thread = war.campaign.url("diplomacy:thread", letter.thread.key)
        for seat, url in ((war.player, thread), (war.master, war.campaign.url("turns:desk"))):
            assert "It passes on by itself at" in client_of(seat).get(url).text
        wait(23 * HOUR)
        assert client_of(war.enemy).get(thread).status_code == 404
        wait(HOUR)
        assert "Until spring." in client_of(war.enemy).get(thread).text
        assert sites_acts(war) == [("The site", "Passed on a letter: Reds → Blues")]

    def test_a_returned_one_stays_returned(self, war, wait):
        letter = write(war)
        relaying.send_back(war.master, [letter.key], "Too rude")
        wait(2 * DAY)
        letter.refresh_from_db()
        assert letter.status == "returned"

    @pytest.mark.parametrize(("hours", "status"), [(24, "delivered"), (None, "waiting")])
    def test_a_pause_holds_none_up_and_the_limit_can_be_off(self, war, wait, hours, status):
        Campaign.objects.update(letters_wait_hours=hours)
        mastering.pause(war.master, "Away")
        letter = write(war)
        wait(2 * DAY)
        letter.refresh_from_db()
        assert letter.status == status

    def test_one_tap_passes_on_all_that_the_desk_knew_of(self, cast, client_of):
        letters, client = [write(cast) for _ in range(7)], client_of(cast.master)
        keys = fields_of(client.get(cast.campaign.url("turns:desk")))["letter"]
        letters.append(write(cast))
        client.post(cast.campaign.url("diplomacy:pass_on"), {"letter": keys})
        for letter in letters:
            letter.refresh_from_db()
        assert [letter.status for letter in letters] == ["delivered"] * 7 + ["waiting"]


class TestBattles:
    def test_an_unplayed_one_is_carried_over_once_and_then_rolled(self, war, wait, client_of):
        def page(battle):
            return client_of(war.player).get(battle.get_absolute_url()).text

        assert "carried over to the next turn" in page(fight(war))
        wait(7 * DAY)
        again = battle_at(war, "d")
        assert again.turn.number == 2 and "dice settle the battle" in page(again)
        wait(4 * DAY)
        assert (battle_at(war, "d").settled_by, war.campaign.turn.number) == ("dice", 3)
        assert [text for _who, text in sites_acts(war)] == [
            "Carried the battle at Dale over to the next turn",
            "Settled the battle at Dale by dice",
        ]

    def test_with_no_limit_half_a_report_waits_for_a_master(self, war, wait, client_of):
        Campaign.objects.update(rulings_wait_days=None)
        battle = fight(war)
        report(war.player, battle)
        assert "a master decides" in page_of(client_of(war.enemy), battle)
        wait(30 * DAY)
        assert battle_at(war, "d").is_overdue and war.campaign.turn.number == 1
        assert "Fill in" not in page_of(client_of(war.player), battle)


class TestHalfAReport:
    @pytest.fixture
    def battle(self, war):
        battle = fight(war)
        report(war.player, battle, r1a=2)
        return battle

    def fill_in(self, war, client, battle, fallen=30):
        url = war.campaign.url("battles:fill_in", battle.key)
        fields = fields_of(client.get(url))
        (name,) = [name for name in fields if "fallen" in name]
        return client.post(url, fields | {name: fallen})

    def test_its_author_fills_in_the_other_which_stands(self, war, wait, battle, client_of):
        client = client_of(war.player)
        wait(DAY - HOUR)
        assert "he may write yours too" in page_of(client_of(war.enemy), battle)
        assert "Fill in the other half" not in page_of(client, battle)
        wait(HOUR)
        assert "fill in the other half" in client.get(war.campaign.get_absolute_url()).text
        self.fill_in(war, client, battle)
        assert "The opponent wrote this half" in page_of(client_of(war.enemy), battle)
        wait(2 * DAY)
        battle.refresh_from_db()
        assert (battle.settled_by, battle.party("red").outcome) == ("silence", "won")

    def test_the_opponent_may_still_send_his_own(self, war, wait, battle, client_of):
        wait(DAY)
        self.fill_in(war, client_of(war.player), battle)
        report(war.enemy, battle, b1a=1)
        assert not battle_at(war, "d").party("blue").is_filled_in
        with pytest.raises(Refusal, match="Only your opponent"):
            filling.fill_in(war.player, battle, {}, battle.revision)

    def test_it_is_carried_over_with_its_half_and_then_rolled(self, war, wait, battle):
        wait(7 * DAY)
        again = battle_at(war, "d")
        assert again.turn.number == 2
        assert again.party("red").report == battle_at_turn(war, 1).party("red").report
        wait(4 * DAY)
        assert battle_at_turn(war, 2).settled_by == "dice"


class TestRulings:
    def test_a_dispute_holds_up_only_its_province_and_ends_in_dice(self, war, wait, client_of):
        battle = fight(war)
        report(war.player, battle, r1a=0)
        report(war.enemy, battle, b1a=40)
        playing.dispute(war.enemy, battle, battle.revision, "A slip of the thumb")
        wait(HOUR)
        for seat, url in ((war.player, battle.get_absolute_url()), (war.master, desk_of(war))):
            assert "the turn goes on and this waits" in client_of(seat).get(url).text
        wait(7 * DAY)
        again = battle_at(war, "d")
        assert (again.turn.number, again.status) == (2, "disputed")
        assert "dice settle the battle, whatever" in page_of(client_of(war.enemy), again)
        wait(4 * DAY)
        assert (battle_at_turn(war, 2).settled_by, war.campaign.turn.number) == ("dice", 3)
        who, text = sites_acts(war)[-1]
        assert who == "The site" and "by dice. Reported:" in text

    def test_an_agreed_report_stands_without_its_approval(self, war, wait):
        Campaign.objects.update(approve_reports=True, rulings_wait_days=1)
        battle = fight(war)
        report(war.player, battle, r1a=2)
        report(war.enemy, battle, b1a=30)
        confirm(battle, war.player, war.enemy)
        wait(2 * DAY)
        settled = battle_at_turn(war, 1)
        assert (settled.settled_by, settled.party("red").outcome) == ("site", "won")
        assert sites_acts(war) == [("The site", "Gave the result at Dale by the report")]

    def test_a_pause_stops_the_wait(self, war, wait):
        Campaign.objects.update(approve_reports=True, rulings_wait_days=1)
        battle = fight(war)
        report(war.player, battle, r1a=2)
        report(war.enemy, battle, b1a=30)
        confirm(battle, war.player, war.enemy)
        wait(HOUR)
        mastering.pause(war.master, "Away", timezone.now() + 10 * DAY)
        wait(10 * DAY + HOUR)
        assert battle_at(war, "d").status == "referred"


class TestPauses:
    def test_one_ends_on_its_date(self, war, wait, client_of):
        due, until = war.campaign.turn.orders_due, timezone.now() + 10 * DAY
        mastering.pause(war.master, "A holiday", until)
        assert "The pause ends at" in str(war.player.notifications.first().message)
        wait(10 * DAY - HOUR)
        assert war.campaign.status == "paused"
        wait(HOUR)
        assert (war.campaign.status, war.campaign.turn.orders_due) == ("running", due + 10 * DAY)
        assert sites_acts(war) == [("The site", "Resumed the campaign")]

    def test_one_with_no_date_is_recalled_every_week(self, war, wait):
        mastering.pause(war.master, "Away")
        wait(22 * DAY)
        assert war.master.notifications.filter(cause__startswith="pause:").count() == 3
        assert not war.player.notifications.filter(cause__startswith="pause:").exists()

    def test_an_archived_campaign_stays_paused(self, war, wait):
        mastering.pause(war.master, "Away", timezone.now() + DAY)
        archiving.archive(war.master, "Done")
        wait(30 * DAY)
        assert (war.campaign.status, war.campaign.due_at) == ("paused", None)

    def test_one_cannot_end_in_the_past(self, war):
        with pytest.raises(Refusal, match="in the future"):
            mastering.pause(war.master, "Away", timezone.now() - HOUR)


def test_when_no_master_comes_the_owner_appoints_a_player(war, wait, client_of, settings):
    settings.MAIL_ENABLED = True
    owner = make_user("Owner", is_superuser=True)
    url = reverse("people:appoint", args=[war.player.key])
    told = war.player.notifications.filter(cause__startswith="abandoned:")
    wait(13 * DAY)
    assert not told.exists() and url not in client_of(owner).get("/").text
    wait(4 * DAY)
    assert told.count() == Mail.objects.filter(address=owner.email).count() == 1
    assert client_of(war.enemy).post(url).status_code == 403
    client = client_of(owner)
    assert url in client.get("/").text

    client.post(url)
    client.post(reverse("people:appoint", args=[war.enemy.key]))  # from the same, stale page

    assert set(war.campaign.seats.masters()) == {war.master, war.player}
    assert url not in client.get("/").text
