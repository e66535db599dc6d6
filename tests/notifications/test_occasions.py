"""Each thing that players and masters are told of, from its cause to the mail server."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from campaign.battles.actions import playing
from campaign.core.locking import wake
from campaign.core.models import PUBLIC
from campaign.diplomacy.actions import relaying, writing
from campaign.notifications.actions.reminding import remind
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import Mail, Notification
from campaign.orders.models import Sheet
from campaign.turns.actions import advancing, mastering
from tests.support.cast import tick
from tests.support.war import confirm, fight, lines_of, make_war, report


@pytest.fixture
def war(db, smtp):
    return make_war()


@pytest.fixture
def mail_of(smtp, client_of, settings):
    """A seat's mail as {subject: text}. Each must be in his inbox too, and lead to a page."""

    def read(seat):
        # One by one: how a master's are gathered is in test_daily.py.
        Mail.objects.held().update(status=Mail.Status.WAITING, due_at=timezone.now())
        send_due()
        found = {}
        for mail in smtp.messages:
            if mail["To"] == seat.user.email:
                subject = mail["Subject"].strip().removesuffix(" · The Test War")
                assert subject not in found
                found[subject] = mail.get_body(["plain"]).get_content()
                link = re.search(re.escape(settings.SITE_URL) + r"(\S+)", found[subject])[1]
                assert client_of(seat).get(link).status_code == 200
        assert set(found) == {str(item) for item in Notification.objects.inbox_of(seat.user)}
        return found

    return read


@pytest.fixture
def run_until(time_machine):
    """Let the campaign wake whenever it has asked to, up to that moment."""

    def run(campaign, moment):
        campaign.refresh_from_db()
        while campaign.due_at and campaign.due_at <= moment:
            time_machine.move_to(max(campaign.due_at, timezone.now()) + timedelta(milliseconds=1))
            tick(campaign)
        time_machine.move_to(moment)

    return run


def about(mails, words):
    return [text for subject, text in mails.items() if words in subject]


def test_a_turn_with_a_battle(war, mail_of):
    battle = fight(war)
    masters = mail_of(war.master)
    assert "(Enemy)" in masters["Turn 1: the orders are played"]
    assert "Turn 1: no orders from Blues, Greens" in masters
    assert battle.get_absolute_url() in mail_of(war.enemy)["You are drawn for battle: Dale"]

    before = set(mail_of(war.enemy))
    report(war.player, battle, r1a=2)
    (awaits,) = set(mail_of(war.enemy)) - before
    assert "report" in awaits
    report(war.enemy, battle, b1a=30)
    confirm(battle, war.player, war.enemy)
    tick(war.campaign)
    first = war.campaign.turns.get(number=1)
    reds, public = ({line.text for line in lines_of(first, who)} for who in ("red", PUBLIC))
    to_player, to_spectator = (mail_of(s)["Turn 2 has begun"] for s in (war.player, war.spectator))
    assert reds - public
    assert reds <= set(to_player.splitlines())
    assert not (reds - public) & set(to_spectator.splitlines())

    mastering.end(war.master, [war.player.side], "Time is up")
    assert "Victory goes to: Reds." in mail_of(war.enemy)["The campaign has ended"]


def test_a_dispute(war, mail_of):
    battle = fight(war)
    report(war.player, battle, r1a=2)
    report(war.enemy, battle, b1a=30)
    playing.dispute(war.player, battle, battle.revision, "He miscounted")
    (text,) = about(mail_of(war.master), "disputed")
    assert "He miscounted" in text and battle.ruling_url in text


def test_a_verdict(db, smtp, mail_of):
    war = make_war(approve_reports=True)
    battle = fight(war)
    report(war.player, battle, r1a=2)
    report(war.enemy, battle, b1a=30)
    confirm(battle, war.player, war.enemy)
    assert sum(battle.ruling_url in text for text in mail_of(war.master).values()) == 1


def test_an_overdue_battle_after_a_reminder_to_the_one_who_owed_his_half(war, mail_of, run_until):
    battle = fight(war)
    report(war.player, battle, r1a=2)
    run_until(war.campaign, battle.due_at + timedelta(minutes=1))
    assert len(about(mail_of(war.enemy), "play it and report")) == 1
    assert not about(mail_of(war.player), "play it and report")
    assert len(about(mail_of(war.master), "overdue")) == 1


def test_a_letter(war, mail_of):
    letter = writing.write_to_sides(war.player, [war.enemy.side], "A truce", "Until spring.")
    assert "Until spring." in mail_of(war.master)["A letter is waiting to be passed on"]
    assert not about(mail_of(war.enemy), "letter")
    relaying.pass_on(war.master, [letter.key])
    assert "Until spring." in mail_of(war.enemy)["A letter from Reds: A truce"]


def test_a_step_that_keeps_failing(war, mail_of, monkeypatch):
    monkeypatch.setattr(advancing, "review_battles", lambda campaign, now: 1 / 0)
    for _ in range(advancing.MOST_FAILURES):
        wake(war.campaign)
        with pytest.raises(ZeroDivisionError):
            tick(war.campaign)
    assert about(mail_of(war.master), "a step keeps failing")


@pytest.mark.parametrize(
    ("minutes", "notice"), [(7 * 24 * 60, timedelta(hours=24)), (9, timedelta(minutes=3))]
)
def test_one_reminder_goes_to_those_who_owe_orders(db, smtp, mail_of, run_until, minutes, notice):
    war = make_war(orders_minutes=minutes)
    campaign, turn, second = war.campaign, war.campaign.turn, timedelta(seconds=1)
    Sheet.objects.create(turn=turn, side=war.enemy.side, is_ready=True)
    run_until(campaign, turn.orders_due - notice - second)
    assert not about(mail_of(war.player), "Reminder")
    run_until(campaign, turn.orders_due - notice + second)
    assert about(mail_of(war.player), "Reminder. Give orders for turn 1")

    until = turn.orders_due + timedelta(days=5)
    mastering.extend(war.master, mastering.phase_key(turn), until, "Flu")
    run_until(campaign, until - second)
    seats = (war.player, war.teammate, war.enemy, war.spectator, war.master)
    assert [len(about(mail_of(seat), "Reminder")) for seat in seats] == [1, 1, 0, 0, 0]


def test_each_reader_is_reminded_in_his_language_and_zone(war, mail_of, run_until):
    User.objects.filter(pk=war.player.user_id).update(language="ru", time_zone="Europe/Moscow")
    run_until(war.campaign, war.campaign.turn.orders_due - timedelta(hours=1))
    (russian,) = about(mail_of(war.player), "Напоминание")
    assert "MSK" in russian and "Отписаться" in russian and "Give orders" not in russian
    assert "UTC" in mail_of(war.teammate)["Reminder. Give orders for turn 1"]


def test_a_burst_of_wakes_shares_one_look_at_the_duties(war, django_assert_num_queries):
    now = timezone.now() + timedelta(minutes=1)
    remind(war.campaign, now)
    with django_assert_num_queries(0):
        assert remind(war.campaign, now + timedelta(seconds=1)) == now + timedelta(seconds=15)
