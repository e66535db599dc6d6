"""Linking chats, pasting webhooks and subscribing browsers, through the pages."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.core.models import Membership
from campaign.core.tasks import sweep
from campaign.notifications.actions import connecting
from campaign.notifications.actions.linking import listen
from campaign.notifications.models import Channel, Mail, Ticket
from campaign.notifications.personal import personal_data
from campaign.notifications.transports.push import origin_of
from campaign.people.actions.erasing import delete_account
from tests.history.play import exported, load, unpacked
from tests.notifications.stand_ins import BOT_TOKEN, HANG, HOOK_TOKEN, WEBHOOK, refusal
from tests.notifications.test_posting import connect, post_all, proclaim
from tests.support.programs import wait_until

OWN, SUBSCRIBE = "/channels/", "/channels/push/"


def link_from(client, page):
    client.post(page + "telegram/")
    listen()
    return re.search(r'href="https://t\.me/club_bot\?(\w+)=(\w+)"', client.get(page).text).groups()


def test_a_person_links_his_chat_once(cast, client_of, telegram, tell):
    client = client_of(cast.player)
    verb, token = link_from(client, OWN)
    poll = {"ticket": Ticket.objects.get().state}
    assert verb == "start" and client.get(OWN, poll).status_code == 204
    for text, chat in (("hello", 5), ("/start " + "0" * 32, 6), (f"/start {token}", 77)):
        telegram.hear(text, chat)
    telegram.hear(f"/start {token}", 8)
    listen()
    assert telegram.updates == [] and client.get(OWN, poll)["HX-Refresh"] == "true"
    tell(cast.player)
    post_all()
    assert [(fields["chat_id"], fields["text"][:4]) for fields in telegram.taken] == [
        ("77", "Your"),
        ("77", "News"),
    ]
    page = client.get(OWN).text
    assert "Telegram · Anna" in page and BOT_TOKEN not in page


def test_nothing_is_contacted_until_a_link_is_open_nor_after(
    cast, client_of, telegram, time_machine, django_capture_on_commit_callbacks
):
    def asked():
        with django_capture_on_commit_callbacks(execute=True):
            sweep()
        return [request.path.rpartition("/")[2] for request in telegram.requests]

    client = client_of(cast.player)
    client.get(OWN)
    assert asked() == []
    client.post(OWN + "telegram/")
    assert asked() == ["getMe", "getUpdates"]
    telegram.hear(f"/start {Ticket.objects.get().token}")
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert len(asked()) == 2
    link_from(client_of(cast.enemy), OWN)
    assert not Channel.objects.exists()


def test_a_persons_link_that_is_shown_to_a_group_is_spent(cast, client_of, telegram):
    _verb, token = link_from(client_of(cast.player), OWN)
    telegram.hear(f"/start@club_bot {token}", -5, "supergroup")
    telegram.hear(f"/start {token}", 66)
    listen()
    assert not Channel.objects.exists() and not Ticket.objects.exists()


@pytest.mark.parametrize("is_still_master", [True, False])
def test_a_master_adds_the_bot_to_a_group(cast, client_of, telegram, is_still_master):
    client, page = client_of(cast.master), cast.campaign.url("notifications:groups")
    verb, token = link_from(client, page)
    if not is_still_master:
        Membership.objects.filter(pk=cast.master.pk).update(role="player")
    telegram.hear(f"/start {token}")
    telegram.hear(f"/start@club_bot {token}", -1001234567890123, "supergroup")
    listen()
    post_all()
    chats = [fields["chat_id"] for fields in telegram.taken]
    assert verb == "startgroup" and chats == ["-1001234567890123"] * is_still_master
    if is_still_master:
        assert "The &lt;b&gt;Club&lt;/b&gt;" in client.get(page).text


@pytest.mark.parametrize(
    ("answer", "shown"), [(refusal(409, "Conflict: webhook is active"), "409"), (HANG, "Timeout")]
)
def test_whoever_waits_for_a_link_is_told_why_it_does_not_come(
    cast, client_of, telegram, settings, answer, shown
):
    settings.CHANNEL_TIMEOUT = 0.2 if answer is HANG else 10
    client, telegram.trouble = client_of(cast.player), [answer]
    client.post(OWN + "telegram/")
    listen()
    listen()
    assert len(telegram.requests) == 1
    assert re.search(f"cannot get through to Telegram.*{shown}", client.get(OWN).text)


def test_a_site_without_a_bot_offers_none(cast, client_of):
    client = client_of(cast.player)
    assert "Telegram" not in client.get(OWN).text
    assert "has no Telegram bot" in client.post(OWN + "telegram/", follow=True).text
    assert not Ticket.objects.exists()


def test_a_webhook_is_greeted_and_then_shown_nowhere(cast, client_of, discord):
    client, page = client_of(cast.master), cast.campaign.url("notifications:groups")
    for _ in range(2):
        client.post(page, {"webhook": WEBHOOK, "name": "War room"})
    post_all()
    assert Channel.objects.count() == 1 and "public news will come here" in discord.texts[0]
    outbox = reverse("admin:notifications_mail_changelist")
    mail = reverse("admin:notifications_mail_change", args=[Mail.objects.first().pk])
    for url in (page, Channel.objects.get().topics_url, outbox, mail):
        text = client.get(url).text
        assert "War room" in text and HOOK_TOKEN not in text
    refused = client.post(page, {"webhook": WEBHOOK, "name": "x" * 81})
    assert refused.status_code == 422 and HOOK_TOKEN not in refused.text


def test_a_loaded_copy_has_no_groups(cast, discord):
    connecting.connect_group(cast.master, "discord", f"42/{HOOK_TOKEN}", "War room", "en")
    file = exported(cast.master)
    assert HOOK_TOKEN not in repr(unpacked(file))
    copy = load(file, cast.stranger).campaign
    proclaim(copy)
    assert not Mail.objects.filter(campaign=copy).exists() and Channel.objects.count() == 1


@pytest.mark.parametrize(
    "webhook",
    [
        "https://discord.com.example.invalid/api/webhooks/42/token",
        "https://discord.com@example.invalid/api/webhooks/42/token",
        "https://discord.com/api/webhooks/42/token/../../../users",
        "http://discord.com/api/webhooks/42/token",
        "42/token",
    ],
)
def test_only_a_discord_webhook_is_taken(cast, client_of, webhook):
    page = cast.campaign.url("notifications:groups")
    answer = client_of(cast.master).post(page, {"webhook": webhook, "name": "War room"})
    assert "Paste the whole address" in answer.text and "War room" in answer.text
    assert not Channel.objects.exists()


def test_only_known_push_services_are_allowed():
    known = ["fcm.googleapis.com", "web.push.apple.com", "wns2-by3p.notify.windows.com"]
    for host in known:
        assert origin_of(f"https://{host}/w/?token=a%2b") == f"https://{host}"
        for shape in (
            "http://{}/a",
            "https://{}:8443/a",
            "https://{}.example.invalid/a",
            "https://{}@example.invalid/a",
            "https://example.invalid\\.{}/a",
            "https://example.invalid/.{}/a",
            "https://{}/a\n",
        ):
            assert origin_of(shape.format(host)) is None


def test_a_subscription_that_cannot_work_is_refused(cast, client_of, push, settings):
    client = client_of(cast.player)
    for keys in ({"p256dh": "B" + "A" * 86}, {"auth": "short"}, {"auth": "ж"}):
        answer = client.post(SUBSCRIBE, push.subscription | keys, follow=True)
        assert "keys that do not work" in answer.text
    settings.PUSH_SERVICES = []
    assert "does not know your" in client.post(SUBSCRIBE, push.subscription, follow=True).text
    assert not Channel.objects.exists() and not push.requests


def test_a_browser_is_one_persons_until_he_signs_out(cast, client_of, push):
    client_of(cast.enemy).post(SUBSCRIBE, push.subscription)
    client = client_of(cast.player)
    agent = {"User-Agent": "Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0 Mobile Safari/537.36"}
    page = client.post(SUBSCRIBE, push.subscription, headers=agent, follow=True).text
    assert "Browser · Chrome, Android" in page and "endpoints-secret" not in page
    assert Channel.objects.get().user == cast.player.user
    client.post(reverse("account_logout"))
    assert not Channel.objects.exists() and not Mail.objects.exists()


def test_topics_are_chosen_for_each_channel_by_its_owner_alone(cast, client_of, telegram, tell):
    channel = connect("telegram", telegram, user=cast.player.user)
    theirs = connect("telegram", telegram, campaign=cast.rival.campaign)
    assert client_of(cast.enemy).post(channel.topics_url).status_code == 404
    client_of(cast.enemy).post(channel.removal_url)
    client_of(cast.master).post(cast.campaign.url("notifications:remove_group", theirs.key))
    client_of(cast.player).post(channel.topics_url, {"topics": ["drawn"]})
    tell(cast.player, cause="1", topic="letter")
    tell(cast.player, cause="2", topic="drawn")
    assert Mail.objects.get().topic == "drawn"
    client_of(cast.player).post(channel.removal_url)
    assert Channel.objects.get() == theirs and not Mail.objects.exists()


def test_there_is_a_limit_on_channels(cast, client_of, push):
    Channel.objects.bulk_create(Channel(user=cast.player.user, kind="push") for _ in range(10))
    answer = client_of(cast.player).post(SUBSCRIBE, push.subscription, follow=True)
    assert "No more than 10" in answer.text and Channel.objects.count() == 10


def test_a_deleted_account_takes_its_channels_and_leaves_the_groups(cast, push, discord, tell):
    user, group = cast.player.user, connect("discord", discord, campaign=cast.campaign)
    connect("push", push, user=user, name="Firefox")
    tell(cast.player)
    expected = [{"kind": "push", "name": "Firefox", "muted_topics": []}]
    assert personal_data(user)["channels"] == expected
    delete_account(user)
    post_all()
    assert Channel.objects.get() == group and not push.requests


def test_serve_links_a_chat_by_long_polling_and_logs_no_token(installation, telegram):
    telegram.polls_long = True
    installation.env |= {
        "TELEGRAM_TOKEN": BOT_TOKEN,
        "TELEGRAM_API_URL": telegram.url,
        "LOG_LEVEL": "DEBUG",
    }
    token = installation.python(
        "import sys, campaign.urls;"
        "from django.core.management import call_command; call_command('prepare');"
        "assert not {'httpx', 'http_ece', 'py_vapid'} & sys.modules.keys();"
        "from campaign.notifications.actions.linking import *;"
        "issue_own(User.objects.get()); print(Ticket.objects.get().token)"
    ).split()[-1]
    server = installation.serve()
    wait_until(lambda: any("getUpdates" in request.path for request in telegram.requests))
    telegram.hear(f"/start {token}")
    assert "will come here" in wait_until(lambda: telegram.texts)[0]
    assert "bots-secret" not in server.output
