"""The outbox's guarantees, for chat and push."""

import json
import logging
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from django.db import transaction
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _

from campaign.core.models import Campaign, Membership
from campaign.notifications.actions import Message, Picture, announce, announcing, couriers
from campaign.notifications.actions.posting import post_due, queue_due_posts
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import Channel, Courier, Mail
from campaign.notifications.topics import GroupTopic, Topic
from campaign.notifications.transports.push import public_key
from campaign.notifications.trouble import mail_in_trouble
from campaign.ui.times import when_text
from tests.notifications.stand_ins import BOT_TOKEN, HANG, HOOK_TOKEN, Push, refusal

KINDS = ["telegram", "discord", "push"]
GONE = {
    "telegram": refusal(403, "Forbidden: bot was blocked by the user"),
    "discord": (404, {"message": "Unknown Webhook", "code": 10015}),
    "push": (410, {}),
}
BUSY = {
    "telegram": refusal(429, "Too Many Requests: retry after 40", retry_after=40),
    "discord": (429, {"message": "You are being rate limited.", "retry_after": 39.5}),
    "push": (429, {}, ("Retry-After", "40")),
}


def post_all():
    for kind in KINDS:
        post_due(kind)


def connect(kind, service, **owner):
    fields = {"address": {"telegram": "77", "discord": f"42/{HOOK_TOKEN}"}.get(kind)}
    if kind == "push":
        keys = service.subscription | {"site": public_key()}
        fields = {"address": keys.pop("endpoint"), "keys": keys}
    return Channel.objects.create(kind=kind, **{"language": "en"} | fields | owner)


def proclaim(campaign, cause="news", subject="News", lines=("A line",), picture=None):
    message = Message(subject=subject, lines=lines, url="/there/", action="Go")
    announce(campaign, GroupTopic.GAZETTE, cause, lambda: message, picture)


@pytest.fixture
def later(cast, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda **span: time_machine.shift(timedelta(**span))


@pytest.fixture(params=KINDS)
def line(request, cast, tell):
    """A stand-in with a channel to it: Discord's is a group, and the others are the player's."""
    kind = request.param
    service = request.getfixturevalue(kind)
    service.kind, is_group = kind, kind == "discord"
    owner = {"campaign": cast.campaign} if is_group else {"user": cast.player.user}
    service.channel = connect(kind, service, **owner)

    def say(cause="news", **words):
        if is_group:
            proclaim(cast.campaign, cause, **words)
        else:
            tell(cast.player, cause=cause, **words)

    service.say = say
    return service


def test_one_cause_makes_one_post_and_is_undone_with_it(line):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        line.say("undone", subject="Undone")
        raise ZeroDivisionError
    line.say()
    line.say()
    post_all()
    line.say()
    post_all()
    (text,) = line.texts
    assert all(part in text for part in ("News", "The Test War", "A line"))
    assert Mail.objects.get().status == "sent"


def test_the_sweep_finds_a_post_whose_task_was_lost(line, django_capture_on_commit_callbacks):
    line.say()
    with django_capture_on_commit_callbacks(execute=True):
        queue_due_posts(timezone.now())
    assert len(line.texts) == 1


def test_trouble_is_waited_out_with_longer_pauses_and_in_order(line, later):
    line.trouble = [(502, "Bad Gateway"), (302, {}, ("Location", f"{line.url}/elsewhere"))]
    line.say("1", subject="First")
    line.say("2", subject="Second")
    asked = []
    for seconds in (0, 14, 1, 29, 1):
        later(seconds=seconds)
        post_all()
        asked.append(len(line.requests))
    assert asked == [1, 1, 2, 2, 4]
    assert [text[:5] for text in line.texts] == ["First", "Secon"]
    assert len({request.path for request in line.requests}) == 1
    assert Channel.objects.filter(failures=0, error="").exists()


def test_a_rate_limit_is_kept_to(line, later):
    line.trouble = [BUSY[line.kind]]
    line.say()
    for seconds in (0, 39):
        later(seconds=seconds)
        post_all()
    assert len(line.requests) == 1
    later(seconds=1)
    post_all()
    assert len(line.texts) == 1


def test_a_post_that_is_rejected_stops_no_other(line):
    line.trouble = [refusal(400, "Bad Request")]
    line.say("1")
    post_all()
    assert Channel.objects.get().error.startswith("400")
    line.say("2", subject="Second")
    post_all()
    assert Channel.objects.get().error == ""
    assert list(Mail.objects.values_list("status", flat=True)) == ["sent", "failed"]
    assert line.texts[0].startswith("Second")


def test_a_lasting_refusal_switches_the_channel_off_and_tells_its_owner(line, cast, client_of):
    line.trouble = [GONE[line.kind]]
    line.say("1")
    line.say("2")
    post_all()
    line.say("3")
    post_all()
    assert len(line.requests) == 1 and not Mail.objects.waiting().exists()
    assert Channel.objects.values_list("address", "keys").get() == ("", {})
    owner, page = cast.player, "/"
    if line.kind == "discord":
        owner, page = cast.master, cast.campaign.url("turns:desk")
    assert owner.notifications.filter(cause__startswith="switched-off").count() == 1
    assert "Switched off: " in client_of(owner).get(page).text
    assert "Switched off: " not in client_of(cast.enemy).get("/").text


def test_a_muted_topic_or_a_silent_campaign_posts_nothing(line, cast):
    line.say("written before")
    Channel.objects.update(muted=[Topic.LETTER, GroupTopic.GAZETTE])
    line.say("muted")
    post_all()
    Channel.objects.update(muted=[])
    line.say("written before too")
    cast.campaign.sends_mail = False
    cast.campaign.save()
    line.say("silent")
    post_all()
    assert not line.requests
    assert list(Mail.objects.values_list("status", flat=True)) == ["dropped"] * 2


def test_a_long_text_is_cut_to_fit_and_keeps_its_link(line):
    line.say(subject="Ж" * 300, lines=("🐉*@a" * 3000,))
    post_all()
    (fields,) = line.taken
    assert "…" in line.texts[0] and "/there/" in json.dumps(fields)


def test_no_secret_is_logged_or_stored_as_an_error(line, caplog, later, settings):
    caplog.set_level(logging.DEBUG)
    secret = {"telegram": BOT_TOKEN, "discord": HOOK_TOKEN}.get(line.kind, "the-endpoints-secret")
    line.trouble = [(500, {"description": secret, "message": secret})]
    line.say()
    post_all()
    error = Mail.objects.get().error
    later(minutes=1)
    post_all()
    assert line.texts and "will wait: 500" in caplog.text
    assert "s-secret" not in caplog.text + error


def test_a_service_that_hangs_holds_up_no_other(cast, tell, telegram, push, smtp, settings, later):
    with Push() as other:
        settings.PUSH_SERVICES = [push.url, other.url]
        for kind, service in (("telegram", telegram), ("push", push), ("push", other)):
            for seat in (cast.player, cast.enemy):
                connect(kind, service, user=seat.user)
        tell(cast.player, cast.enemy)
        telegram.trouble, push.trouble = [HANG], [HANG]
        settings.CHANNEL_TIMEOUT = 0.5
        post_all()
        send_due()
        assert (len(other.texts), len(smtp.messages)) == (2, 2)
    assert not telegram.texts and not push.texts and mail_in_trouble() is None
    settings.CHANNEL_TIMEOUT = 10
    later(seconds=15)
    post_all()
    assert len(telegram.texts) == len(push.texts) == 2


def test_one_task_talks_to_a_service_and_a_dead_ones_claim_runs_out(cast, discord, later):
    connect("discord", discord, campaign=cast.campaign)
    proclaim(cast.campaign)
    now = timezone.now()
    couriers.hire(Courier.Job.DISCORD, now, now + timedelta(minutes=2))
    couriers.claim(Mail.objects.get().pk, now + timedelta(minutes=2))
    proclaim(cast.campaign, "2", subject="Second")
    post_all()
    assert not discord.requests
    later(minutes=2)
    post_all()
    assert [text[:4] for text in discord.texts] == ["News", "Seco"]


def test_news_that_could_not_go_for_three_days_is_given_up(cast, discord, later):
    connect("discord", discord, campaign=cast.campaign)
    proclaim(cast.campaign, "old")
    later(days=3, seconds=1)
    proclaim(cast.campaign, "new", subject="Fresh")
    discord.trouble = [(503, {})]
    post_all()
    later(minutes=1)
    post_all()
    assert [text[:5] for text in discord.texts] == ["Fresh"]


def test_whoever_has_left_gets_nothing_more_and_others_never_got_his(cast, tell, telegram):
    for chat, seat in enumerate((cast.player, cast.teammate, cast.enemy)):
        connect("telegram", telegram, user=seat.user, address=str(chat))
    connect("telegram", telegram, campaign=cast.campaign, address="-9")
    tell(cast.player, cast.teammate)
    Membership.objects.filter(pk=cast.player.pk).update(left_at=timezone.now())
    post_all()
    assert [fields["chat_id"] for fields in telegram.taken] == ["1"]


def test_without_a_token_nothing_is_written_for_telegram(cast, tell, telegram, settings):
    connect("telegram", telegram, user=cast.player.user)
    settings.TELEGRAM_TOKEN = ""
    tell(cast.player)
    proclaim(cast.campaign)
    assert not Mail.objects.exists()


def test_users_text_can_neither_mention_nor_format(cast, telegram, discord):
    connect("telegram", telegram, campaign=cast.campaign)
    connect("discord", discord, campaign=cast.campaign)
    proclaim(cast.campaign, lines=("@everyone **b** <@1> [a](https://x.example) /ban", "# h"))
    post_all()
    (plain,), (escaped,) = telegram.taken, discord.taken
    assert not {"parse_mode", "entities"} & plain.keys()
    assert "@everyone" not in plain["text"] and "/ban" not in plain["text"]
    assert "@everyone **b** <@1>" in plain["text"].replace("\N{WORD JOINER}", "")
    assert escaped["allowed_mentions"] == {"parse": []}
    assert r"\@everyone \*\*b\*\* \<\@1\> \[a\](https\://x.example)" in escaped["content"]
    assert "\n\\# h" in escaped["content"]


def test_a_group_reads_in_its_language_and_the_campaigns_zone(cast, telegram):
    Campaign.objects.update(time_zone="Europe/Moscow")
    connect("telegram", telegram, campaign=cast.campaign, language="ru")

    def compose():
        lines = (when_text(timezone.now()),)
        return Message(subject=_("The campaign has ended"), lines=lines, url="/", action="")

    announce(cast.campaign, GroupTopic.RESULTS, "end", compose)
    post_all()
    assert telegram.texts[0].startswith("Кампания") and "MSK" in telegram.texts[0]


def test_a_picture_is_drawn_when_sent_and_its_failure_costs_no_text(
    cast, telegram, discord, monkeypatch
):
    connect("telegram", telegram, campaign=cast.campaign)
    connect("discord", discord, campaign=cast.campaign)
    for subject in ("drawn", "none", "broken"):
        proclaim(cast.campaign, subject, picture=Picture("map", subject))
    pictures = {"drawn": b"\x89PNG", "none": None}
    monkeypatch.setitem(announcing.PAINTERS, "map", lambda campaign, subject: pictures[subject])
    post_all()
    assert [fields.get("photo") for fields in telegram.taken] == [b"\x89PNG", None, None, None]
    assert [fields.get("files[0]") for fields in discord.taken] == [b"\x89PNG", None, None, None]
    assert all("A line" in text for text in telegram.texts)


def test_a_group_that_has_moved_is_followed(cast, telegram, later):
    connect("telegram", telegram, campaign=cast.campaign)
    telegram.trouble = [refusal(400, "group chat was upgraded", migrate_to_chat_id=-(1002**5))]
    proclaim(cast.campaign)
    post_all()
    later(seconds=1)
    post_all()
    assert [fields["chat_id"] for fields in telegram.taken] == [str(-(1002**5))]


@pytest.mark.parametrize(
    "answer", [(403, "Blocked by your provider"), refusal(401, "Unauthorized")]
)
def test_the_sites_own_trouble_switches_no_chat_off(cast, telegram, answer):
    connect("telegram", telegram, campaign=cast.campaign)
    telegram.trouble = [answer]
    proclaim(cast.campaign)
    post_all()
    assert Channel.objects.working().filter(failures=1).exists()
    assert Mail.objects.get().status == "waiting"


def test_a_push_is_encrypted_for_the_browser_and_signed_by_the_site(cast, tell, push, settings):
    connect("push", push, user=cast.player.user)
    tell(cast.player, subject="Secret plans")
    post_all()
    (request,), (shown,) = push.requests, push.taken
    assert b"Secret" not in request.content
    assert (shown["title"], shown["url"]) == ("Secret plans", f"{settings.SITE_URL}/there/")
    token, _k, key = request.headers["Authorization"].removeprefix("vapid t=").partition(",k=")
    signed, _dot, signature = token.rpartition(".")
    raw = urlsafe_base64_decode(signature)
    der = utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    point = urlsafe_base64_decode(public_key())
    site = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    site.verify(der, signed.encode(), ec.ECDSA(hashes.SHA256()))
    assert key == public_key()
    assert json.loads(urlsafe_base64_decode(signed.split(".")[1]))["aud"] == push.url


@pytest.mark.parametrize("change", [{"SECRET_KEY": "another"}, {"PUSH_SERVICES": []}])
def test_a_subscription_that_the_settings_have_voided_is_not_posted_to(
    cast, tell, push, settings, change
):
    connect("push", push, user=cast.player.user)
    tell(cast.player)
    for name, value in change.items():
        setattr(settings, name, value)
    post_all()
    assert not push.requests and not Channel.objects.working().exists()
