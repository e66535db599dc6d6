import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from accounts.models import User
from campaign.core.models import Campaign, Membership
from campaign.core.tasks import sweep
from campaign.notifications.actions import Message, notify, send_to_address, sending
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import Courier, Mail, MutedTopic, Notification
from campaign.notifications.rendering import render
from campaign.notifications.topics import Topic
from tests.support.cast import make_user
from tests.support.programs import wait_until
from tests.support.war import make_war

INVITATION = Message(subject="Join us", url="/join/secret-link/", action="Join")


@pytest.fixture
def later(time_machine):
    return lambda **span: time_machine.move_to(timezone.now() + timedelta(**span))


def readers(smtp):
    return [message["To"].partition("@")[0] for message in smtp.messages]


def test_one_cause_makes_one_mail_in_text_and_html(cast, smtp, tell, settings):
    tell(cast.player, cast.player)
    tell(cast.player)
    identity = render(Mail.objects.get()).message()["Message-ID"]
    send_due()
    send_due()
    (mail,) = smtp.messages
    assert (mail["To"], mail["Subject"]) == ("player@example.org", "News · The Test War")
    assert mail["Message-ID"] == identity and Mail.objects.get().token not in identity
    for kind in ("plain", "html"):
        body = mail.get_body([kind]).get_content()
        assert "A line" in body and f"{settings.SITE_URL}/there/" in body
    assert Mail.objects.get().message is None


def test_mail_is_undone_with_its_cause(cast, smtp, tell):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        tell(cast.player)
        raise ZeroDivisionError
    assert not Mail.objects.exists() and not Notification.objects.filter(cause="news").exists()


def test_a_hundred_players_are_told_in_a_few_queries(
    cast, smtp, tell, django_assert_max_num_queries
):
    users = User.objects.bulk_create(User(username=n, email=f"{n}@example.org") for n in range(100))
    seats = Membership.objects.bulk_create(
        Membership(campaign=cast.campaign, user=u) for u in users
    )
    with django_assert_max_num_queries(7):
        tell(*seats)
    assert Mail.objects.count() == 100


def test_an_hour_without_the_server_loses_nothing_and_keeps_the_order(cast, smtp, tell, later):
    smtp.stop()
    tries = set()
    for minute in range(60):
        if minute % 20 == 0:
            tell(cast.player, cause=str(minute), subject=str(minute))
        send_due()
        tries.add(Courier.objects.get().free_at)
        later(minutes=1)
    assert 10 < len(tries) < 20
    assert Mail.objects.waiting().filter(error__startswith="ConnectionRefused").count() == 3
    smtp.start()
    later(minutes=5)
    send_due()
    assert [mail["Subject"].split()[0] for mail in smtp.messages] == ["0", "20", "40"]
    assert Courier.objects.get().failures == 0


@pytest.mark.parametrize(
    ("reply", "status", "others"),
    [
        ("550 No such user", "failed", ["enemy"]),
        ("452 Mailbox full", "waiting", ["enemy"]),
        ("421 Closing down", "waiting", []),
        ("530 Sign in first", "waiting", []),
        (
            "550 5.1.1 <sender@relay.example>: User unknown in relay recipient table",
            "failed",
            ["enemy"],
        ),
        ("552 5.2.2 The mailbox of <auth@example.org> is over quota", "failed", ["enemy"]),
    ],
)
def test_a_refusal_of_one_address_holds_up_no_other(cast, smtp, tell, later, reply, status, others):
    smtp.refusals["player@example.org"] = reply
    tell(cast.player, cast.enemy)
    send_due()
    refused = Mail.objects.get(seat=cast.player)
    assert (refused.status, refused.error, readers(smtp)) == (status, reply, others)
    smtp.refusals.clear()
    later(minutes=2)
    send_due()
    assert sorted(readers(smtp)) == (["enemy"] if status == "failed" else ["enemy", "player"])


def test_a_mail_that_is_put_off_for_days_fails(cast, smtp, tell):
    smtp.reply = "451 Later"
    tell(cast.player)
    Mail.objects.update(attempts=sending.MOST_ATTEMPTS)
    send_due()
    assert Mail.objects.get().status == "failed"


def test_an_address_that_no_header_can_hold_stops_nothing(cast, smtp, tell):
    send_to_address("a@example.org\nBcc: b@example.org", "bad", INVITATION, cast.campaign, "en")
    tell(cast.player)
    send_due()
    assert readers(smtp) == ["player"] and Mail.objects.get(cause="bad").status == "failed"


def test_mail_claimed_by_a_worker_that_died_goes_later(cast, smtp, tell, later, monkeypatch):
    def die(mail):
        raise SystemExit

    tell(cast.player)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sending, "render", die)
        send_due()
    send_due()
    assert readers(smtp) == []
    later(minutes=4)
    send_due()
    assert readers(smtp) == ["player"]


def test_the_sweep_finds_mail_and_rounds_follow_each_other(smtp, transactional_db, monkeypatch):
    monkeypatch.setattr(sending, "ROUND_MAILS", 2)
    Mail.objects.bulk_create(
        Mail(address=f"{n}@example.org", cause="lost", message=vars(INVITATION)) for n in range(5)
    )
    sweep()
    assert readers(smtp) == ["0", "1", "2", "3", "4"]


def on_a_thread(work):
    try:
        work()
    finally:
        connection.close()


def test_four_workers_at_once_send_each_mail_once(postgres_db, smtp):
    Mail.objects.bulk_create(
        Mail(address=f"{n}@example.org", cause="race", message=vars(INVITATION)) for n in range(20)
    )
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(on_a_thread, [send_due] * 4))
    assert sorted(map(int, readers(smtp))) == list(range(20))


def test_a_server_that_hangs_holds_one_thread_and_no_lock(smtp, transactional_db, settings):
    Mail.objects.create(address="a@example.org", cause="first", message=vars(INVITATION))
    with socket.create_server(("127.0.0.1", 0)) as mute, ThreadPoolExecutor(1) as pool:
        settings.EMAIL_PORT = mute.getsockname()[1]
        mute.settimeout(20)
        stuck = pool.submit(on_a_thread, send_due)
        with mute.accept()[0]:
            cast = make_war()
            notify(cast.campaign, [cast.player], Topic.LETTER, "more", lambda seat: INVITATION)
            assert cast.campaign.turn.number == 1 and not stuck.done()
            mute.setblocking(False)
            with pytest.raises(BlockingIOError):
                mute.accept()
    assert not Mail.objects.exclude(status="waiting").exists()


CHANGES = {
    "he left": lambda seat: Membership.objects.filter(pk=seat.pk).update(left_at=timezone.now()),
    "replaced": lambda seat: Membership.objects.filter(pk=seat.pk).update(user=make_user("New")),
    "muted": lambda seat: MutedTopic.objects.create(user=seat.user, topic=Topic.LETTER),
    "mail is off": lambda seat: Campaign.objects.update(sends_mail=False),
}


@pytest.mark.parametrize("change", CHANGES)
def test_mail_that_is_no_longer_wanted_is_dropped(cast, smtp, tell, change):
    tell(cast.player)
    CHANGES[change](cast.player)
    send_due()
    assert smtp.messages == [] and Mail.objects.get().status == "dropped"


@pytest.mark.parametrize(("site", "campaign"), [(False, True), (True, False)])
def test_with_mail_off_only_the_inbox_is_written(cast, tell, settings, site, campaign):
    settings.MAIL_ENABLED, cast.campaign.sends_mail = site, campaign
    tell(cast.player)
    assert not send_to_address("a@example.org", "invited", INVITATION, cast.campaign, "en")
    assert Notification.objects.filter(cause="news").exists() and not Mail.objects.exists()


def test_names_stay_text_in_headers_and_in_html(cast, smtp, tell):
    Campaign.objects.update(name="=?utf-8?q?War?=\r\nBcc: spy@example.org")
    tell(cast.player, subject="<b>Hi</b>\u2028X: y", lines=("=1+1 <script>\nnext",))
    send_due()
    (mail,) = smtp.messages
    assert mail["Subject"].strip() == "<b>Hi</b> X: y · =?utf-8?q?War?= Bcc: spy@example.org"
    assert "Bcc" not in mail and "X" not in mail
    assert "=1+1 <script>" in mail.get_body(["plain"]).get_content()
    assert "=1+1 &lt;script&gt;<br>next" in mail.get_body(["html"]).get_content()


def test_admin_shows_a_master_his_own_failures_without_their_words(cast, smtp, client, client_of):
    send_to_address("guest@example.org", "invited", INVITATION, cast.campaign, "en")
    send_to_address("rivals@example.org", "invited", INVITATION, cast.rival.campaign, "en")
    client.post(reverse("account_reset_password"), {"email": "enemy@example.org"})
    smtp.reply = "554 Looks like spam"
    send_due()
    assert Mail.objects.filter(status="failed").count() == 3

    master, listing = client_of(cast.master), reverse("admin:notifications_mail_changelist")
    pages = [listing, *(f"{listing}{mail.pk}/change/" for mail in Mail.objects.all())]
    shown = "".join(master.get(page, follow=True).text for page in pages)
    assert "guest@example.org" in shown and "554 Looks like spam" in shown
    for secret in ("rivals@", "enemy@", "secret-link", "reset/key"):
        assert secret not in shown
    owner = client_of(make_user("Owner", is_superuser=True))
    shown = "".join(owner.get(page, follow=True).text for page in pages)
    assert "enemy@example.org" in shown and "reset/key" not in shown

    smtp.reply = "250 OK"
    retry = {"action": "retry", "_selected_action": [mail.pk for mail in Mail.objects.all()]}
    master.post(listing, retry)
    send_due()
    assert readers(smtp) == ["guest"]
    owner.post(listing, retry)
    send_due()
    assert sorted(readers(smtp)) == ["enemy", "guest", "rivals"]
    reset = next(mail for mail in smtp.messages if mail["To"] == "enemy@example.org")
    assert 'href="http://testserver/accounts/password/reset/key/' in reset.get_body().get_content()


def test_a_real_worker_sends_what_was_written_while_the_site_was_stopped(installation, smtp):
    installation.env["EMAIL_URL"] = smtp.url
    installation.run("migrate")
    installation.python(
        "from campaign.notifications.actions import *;"
        f"send_to_address('guest@example.org', 'invited', {INVITATION!r}, None, 'en')"
    )
    installation.serve()
    assert wait_until(lambda: readers(smtp)) == ["guest"]


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("RCPT", "553 5.7.1 <war@example.org>: Sender address rejected: not owned by user"),
        ("RCPT", "554 Relay access denied"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "554 5.7.1 Service unavailable; Client host [192.0.2.1] blocked"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded."),
        ("DATA", "550 5.7.26 This mail does not pass the checks"),
        ("DATA", "554 Message rejected: Email address is not verified."),
    ],
)
def test_a_refusal_of_the_whole_site_makes_mail_wait_and_the_owner_is_told(
    cast, smtp, tell, later, client_of, stage, reply
):
    if stage == "RCPT":
        smtp.refusals = dict.fromkeys(["player@example.org", "enemy@example.org"], reply)
    else:
        smtp.reply = reply
    tell(cast.player, cast.enemy)
    Mail.objects.update(attempts=sending.MOST_ATTEMPTS)
    for _ in range(3):
        send_due()
        later(days=1)
    assert Mail.objects.waiting().count() == 2
    owner = client_of(make_user("Owner", is_superuser=True))
    assert escape(reply) in owner.get("/").text
    assert "not going out" not in client_of(cast.master).get("/").text
    assert "refuses" in owner.get("/healthz").json()["outbox"]["fault"]

    smtp.refusals, smtp.reply = {}, "250 OK"
    send_due()
    assert sorted(readers(smtp)) == ["enemy", "player"]
    assert "not going out" not in owner.get("/").text
    assert owner.get("/healthz").json()["outbox"]["ok"]


def test_a_run_of_failures_in_unknown_words_is_shown_to_the_owner(db, smtp, client_of):
    owner = client_of(make_user("Owner", is_superuser=True))
    smtp.reply = "554 Nope"
    for number in range(5):
        assert "554 Nope" not in owner.get("/").text
        send_to_address(f"{number}@example.org", "invited", INVITATION, None, "en")
        send_due()
    assert "554 Nope" in owner.get("/").text


@pytest.mark.parametrize("status", [Mail.Status.HELD, Mail.Status.GATHERED])
def test_news_kept_for_a_daily_mail_does_not_hide_a_run_of_failures(db, smtp, client_of, status):
    smtp.reply = "554 Nope"
    for number in range(5):
        send_to_address(f"{number}@example.org", "invited", INVITATION, None, "en")
    send_due()
    Mail.objects.create(user=make_user("Master"), cause="moved", status=status)
    assert "554 Nope" in client_of(make_user("Owner", is_superuser=True)).get("/").text


def test_mail_that_was_put_off_under_a_wrong_clock_goes_when_it_is_set_back(
    cast, smtp, tell, later
):
    later(days=30)
    smtp.reply = "421 Closing down"
    tell(cast.player)
    send_due()
    later(days=-30)
    smtp.reply = "250 OK"
    sending.queue_due_mail(timezone.now())
    send_due()
    assert readers(smtp) == ["player"]
