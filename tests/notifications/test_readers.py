"""The inbox, the choice of mail, unsubscribing and the calendar."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from django.test import Client
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from accounts.actions import edit_profile
from campaign.core.models import Campaign, Membership
from campaign.notifications import personal
from campaign.notifications.actions import Message, choosing, send_to_address
from campaign.notifications.actions.reminding import remind
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import Bulletin, CalendarFeed, Mail, MutedTopic, Notification
from campaign.notifications.templatetags.inbox import unread_notifications
from campaign.notifications.topics import Topic


def change(seat, **fields):
    Membership.objects.filter(pk=seat.pk).update(**fields)


def test_the_bell_counts_in_one_query_until_the_inbox_is_opened(
    cast, tell, client_of, django_assert_num_queries
):
    tell(cast.player)
    with django_assert_num_queries(1):
        assert unread_notifications(cast.player.user) == 2
    player = client_of(cast.player)
    assert '<span class="count">2</span>' in player.get(reverse("accounts:profile")).text
    page = player.get("/inbox/").text
    assert page.count('class="new"') == 2 and 'href="/there/"' in page
    assert unread_notifications(cast.player.user) == 0
    assert unread_notifications(cast.teammate.user) == 1


def test_older_pages_are_marked_read_at_one_go(cast, tell, client_of):
    for number in range(35):
        tell(cast.player, cause=str(number))
    player = client_of(cast.player)
    assert "Mark all as read" in player.get("/inbox/").text
    assert unread_notifications(cast.player.user) == 6
    player.post(reverse("notifications:read_all"))
    assert unread_notifications(cast.player.user) == 0


def test_the_inbox_goes_with_the_seat_but_not_to_another_side(cast):
    inbox = Notification.objects.inbox_of
    change(cast.player, user=cast.stranger)
    assert not inbox(cast.player.user) and inbox(cast.stranger)
    change(cast.player, side=cast.enemy.side)
    assert not inbox(cast.stranger)
    change(cast.enemy, left_at=timezone.now())
    assert not inbox(cast.enemy.user)


def test_a_muted_topic_reaches_only_the_inbox(cast, smtp, tell, client_of):
    player, address = client_of(cast.player), reverse("notifications:choices")
    assert address in player.get(reverse("accounts:profile")).text
    assert "As a master" not in player.get(address).text
    assert "As a master" in client_of(cast.master).get(address).text
    player.post(address, {"topics": [Topic.DRAWN]})
    tell(cast.player, cause="muted")
    tell(cast.player, cause="wanted", topic=Topic.DRAWN)
    assert Mail.objects.get().cause == "wanted"
    assert Notification.objects.filter(cause="muted").exists()
    assert Topic.RULING not in personal.muted_topics(cast.player.user)


def unsubscribe_path(smtp):
    send_due()
    mail = smtp.messages.pop()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    return urlsplit(mail["List-Unsubscribe"].strip(" <>")).path


def test_one_click_unsubscribes_and_a_visit_only_asks(cast, smtp, tell):
    tell(cast.player)
    path, mail_client = unsubscribe_path(smtp), Client(enforce_csrf_checks=True)
    assert "Stop mail like this?" in mail_client.get(path).text
    assert not MutedTopic.objects.exists()
    assert mail_client.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert personal.muted_topics(cast.player.user) == [Topic.LETTER]
    mail_client.post(path, {"undo": ""})
    assert not MutedTopic.objects.exists()
    mail_client.post(path, {"everything": ""})
    assert personal.muted_topics(cast.player.user) == sorted(Topic.values)


def test_an_address_can_refuse_further_invitations(cast, smtp, client):
    message = Message(subject="Join us", url="/join/", action="Join")
    for _ in range(2):
        send_to_address("Guest@example.org", "first", message, cast.campaign, "ru")
    send_due()
    assert "Отписаться" in smtp.messages[0].get_body(["plain"]).get_content()
    client.post(unsubscribe_path(smtp))
    send_to_address("guest@example.org", "second", message, cast.campaign, "ru")
    send_due()
    assert smtp.messages == []


def feed_path(user):
    return reverse("notifications:feed", args=[CalendarFeed.objects.get(user=user).token])


def test_the_feed_holds_deadlines_as_text_until_it_is_revoked(cast, client, client_of):
    Campaign.objects.update(name="=War; <b>,\r\nEND:VEVENT")
    player = client_of(cast.player)
    player.post(reverse("notifications:issue_feed"))
    first = feed_path(cast.player.user)
    assert first in player.get(reverse("notifications:calendar")).text
    (event,) = Calendar.from_ical(client.get(first).content).walk("VEVENT")
    assert event["summary"] == "Orders for turn 1 are due · =War; <b>, END:VEVENT"
    assert event.decoded("dtstart") == cast.campaign.turn.orders_due.replace(microsecond=0)

    player.post(reverse("notifications:issue_feed"))
    second = feed_path(cast.player.user)
    assert client.get(first).status_code == 404
    change(cast.player, left_at=timezone.now())
    assert Calendar.from_ical(client.get(second).content).walk("VEVENT") == []
    player.post(reverse("notifications:revoke_feed"))
    assert client.get(second).status_code == 404


def test_a_persons_data_is_exported_and_erased(cast, smtp, tell):
    user = cast.player.user
    tell(cast.player, cast.enemy)
    choosing.issue_feed(user)
    exported = personal.personal_data(user)
    assert exported["notifications"][0]["subject"] == "News" and exported["has_calendar_feed"]
    choosing.erase(user)
    assert Mail.objects.get().user == cast.enemy.user
    assert not cast.player.notifications.exists() and not CalendarFeed.objects.exists()


def test_the_inbox_follows_a_change_of_language_and_zone(cast, client_of, time_machine):
    due = cast.campaign.turn.orders_due
    time_machine.move_to(due - timedelta(hours=1))
    remind(cast.campaign, timezone.now())
    player = client_of(cast.player)
    page = player.get("/inbox/").text
    assert "Turn 1 has begun" in page and "Reminder. " in page and f"{due:%H:%M} UTC" in page

    edit_profile(cast.player.user, name="Player", language="ru", time_zone="Europe/Moscow")
    items = player.get("/inbox/").context["page"]
    assert len(items) == 2
    for item in items:
        assert not re.search("[a-z]", item.message["subject"] + item.message["action"])
        assert f"{due + timedelta(hours=3):%H:%M} MSK" in item.message["lines"][0]


def test_the_same_words_are_stored_once_and_go_with_their_last_reader(cast, smtp, tell):
    Bulletin.objects.all().delete()
    tell(cast.player, cast.teammate)
    tell(cast.enemy, lines=("Another line",))
    assert Bulletin.objects.count() == 2
    choosing.erase(cast.player.user)
    choosing.erase(cast.enemy.user)
    assert Bulletin.objects.get() == cast.teammate.notifications.get().bulletin
    assert Mail.objects.get().bulletin.wordings["en"]["lines"] == ["A line"]


def test_an_events_sequence_rises_when_it_changes_and_only_then(cast, client):
    choosing.issue_feed(cast.player.user)

    def components():
        return Calendar.from_ical(client.get(feed_path(cast.player.user)).content).subcomponents

    (first,), (again,) = components(), components()
    assert first["sequence"] == again["sequence"] and "dtend" not in first
    cast.campaign.turns.update(orders_due=first.decoded("dtstart") - timedelta(hours=1))
    (moved,) = components()
    assert moved["uid"] == first["uid"] and moved["sequence"] > first["sequence"]

    Campaign.objects.update(status=Campaign.Status.PAUSED)
    assert [each.name for each in components()] == ["VTIMEZONE"]  # a calendar may not be empty
    Campaign.objects.update(status=Campaign.Status.RUNNING)
    assert components()[0]["sequence"] > moved["sequence"]
