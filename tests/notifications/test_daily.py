"""A master gets one mail a day at most, of what is still news to him."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.battles.actions import playing
from campaign.core.models import Membership
from campaign.notifications.actions import Message, choosing, dismiss, notify
from campaign.notifications.actions.sending import queue_due_mail, send_due
from campaign.notifications.models import Mail
from campaign.notifications.topics import Topic
from tests.support.war import confirm, fight, make_war, report


@pytest.fixture
def mail_after(smtp, time_machine):
    """The master's new mail, after so many hours."""

    def wait(hours):
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        before = len(smtp.messages)
        queue_due_mail(timezone.now())
        send_due()
        return [mail for mail in smtp.messages[before:] if mail["To"] == "master@example.org"]

    return wait


def text_of(mail, kind="plain"):
    return mail.get_body([kind]).get_content()


def test_the_rest_of_a_day_is_gathered_into_the_next_mail(cast, tell, mail_after):
    tell(cast.master, cause="a", topic=Topic.RELAY, subject="First")
    assert mail_after(1) == []  # He has only just started the campaign.
    (first,) = mail_after(24)
    assert first["Subject"] == "First · The Test War"

    tell(cast.master, cause="b", topic=Topic.MOVEMENT, subject="Second <b>")
    tell(cast.master, cause="c", topic=Topic.CAMPAIGN, subject="Third")
    tell(cast.master, cause="d", topic=Topic.RELAY, subject="Dealt with")
    assert mail_after(1) == mail_after(21) == []
    dismiss([cast.master], ["d"])
    (second,) = mail_after(3)
    assert second["Subject"] == "2 things to look at · The Test War"
    assert "Second <b>" in text_of(second) and "Second &lt;b&gt;" in text_of(second, "html")
    assert "Third" in text_of(second) and "Dealt with" not in text_of(second)
    assert mail_after(48) == []


def test_one_mail_covers_all_his_campaigns(cast, tell, mail_after):
    other = cast.rival.campaign
    seat = other.seats.create(user=cast.master.user, role=Membership.Role.MASTER)
    tell(cast.master, topic=Topic.RELAY)
    message = Message(subject="Elsewhere", url="/", action="Go")
    notify(other, [seat], Topic.RELAY, "x", lambda seat: message)
    (mail,) = mail_after(25)
    assert "Rival campaign: Elsewhere" in text_of(mail) and "The Test War: News" in text_of(mail)


def test_what_is_broken_and_his_own_games_do_not_wait(cast, tell, mail_after):
    tell(cast.master, cause="a", topic=Topic.FAILURE)
    tell(cast.master, cause="b", topic=Topic.DRAWN)
    assert len(mail_after(0)) == 2


def test_a_master_who_opens_the_desk_daily_is_not_mailed(cast, tell, mail_after, client_of):
    mails = []
    for day in range(4):
        tell(cast.master, cause=str(day), topic=Topic.RELAY)
        mails += mail_after(23)
        client_of(cast.master).get(cast.campaign.url("turns:desk"))
    assert mails == []


def test_a_dispute_that_has_ended_is_not_mailed(db, mail_after):
    war = make_war()
    battle = fight(war)
    report(war.player, battle, r1a=2)
    report(war.enemy, battle, b1a=30)
    playing.dispute(war.player, battle, battle.revision, "He miscounted")
    confirm(battle, war.player, war.enemy)
    (mail,) = mail_after(25)
    assert "the orders are played" in text_of(mail) and "disputed" not in text_of(mail)


def test_unsubscribing_stops_the_daily_mail_but_not_failures(cast, tell, mail_after):
    tell(cast.master, cause="a", topic=Topic.RELAY)
    mail_after(25)
    choosing.unsubscribe(Mail.objects.get(status=Mail.Status.SENT, user=cast.master.user))
    tell(cast.master, cause="b", topic=Topic.MOVEMENT)
    tell(cast.master, cause="c", topic=Topic.FAILURE, subject="Stuck")
    assert [mail["Subject"] for mail in mail_after(25)] == ["Stuck · The Test War"]
