import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.diplomacy import hooks, limits
from campaign.diplomacy.access import Reader, waiting_for
from campaign.diplomacy.actions import erasing, relaying, writing
from campaign.diplomacy.models import Letter, Thread
from campaign.notifications.models import Notification
from tests.support.cast import make_seat

MASTER = Membership.Role.MASTER


def write(cast, subject="A truce", body="Until spring.", to=None):
    return writing.write_to_sides(cast.player, to or [cast.enemy.side], subject, body)


def deliver(cast, *args, **kwargs):
    letter = write(cast, *args, **kwargs)
    relaying.pass_on(cast.master, [letter.key])
    return letter


def told(seat, cause):
    return [str(item) for item in Notification.objects.filter(seat=seat, cause__startswith=cause)]


def unread(seat):
    return next(hooks.links(seat)).count


def test_a_letter_goes_from_the_form_through_the_desk_to_each_addressee(cast, client_of):
    green, url = make_seat(cast.campaign, "Green", "green"), cast.campaign.url
    form = {"to": ["blue", "green"], "subject": "A truce", "body": "Until spring."}
    page = client_of(cast.player).post(url("diplomacy:write"), form, follow=True)
    assert "With the masters" in page.text and "Turn 1" in page.text
    assert told(cast.master, "waiting") == ["A letter is waiting to be passed on"]

    desk = client_of(cast.master).get(url("turns:desk")).text
    assert "Reds → Blues, Greens: A truce" in desk
    client_of(cast.master).post(re.search(r'action="([^"]*pass-on[^"]*)"', desk)[1])

    thread = url("diplomacy:thread", Thread.objects.get().key)
    for seat in (cast.enemy, green):
        assert told(seat, "letter") == ["A letter from Reds: A truce"]
        assert unread(seat) == 1
        assert "Until spring." in client_of(seat).get(thread).text
        assert unread(seat) == 0
    ringing = Notification.objects.filter(topic__in=["letter", "relay"], read_at=None)
    assert not ringing.exists()
    assert "Delivered" in client_of(cast.teammate).get(thread).text
    assert client_of(cast.spectator).get(thread).status_code == 404


@pytest.mark.parametrize("returned", [False, True])
def test_nothing_that_an_addressee_is_shown_changes_until_a_letter_is_passed_on(
    cast, client_of, returned
):
    older, newer = deliver(cast, "Older"), deliver(cast, "Newer")
    enemy, url = client_of(cast.enemy), cast.campaign.url
    pages = [url("diplomacy:thread", letter.thread.key) for letter in (older, newer)]
    pages += ["/inbox/", "/", url("diplomacy:threads"), url("turns:home")]

    def look():
        shown = [re.sub(r"\b\w{64}\b", "CSRF", enemy.get(page).text) for page in pages]
        return shown, Campaign.objects.get(pk=cast.campaign.pk).revision

    look()  # reads what is unread
    before = look()
    secrets = [write(cast, "Secret"), writing.reply(Reader(cast.player), older.thread, "Secret")]
    if returned:
        relaying.send_back(cast.master, [letter.key for letter in secrets], "Too rude")
    assert look() == before
    hidden = url("diplomacy:thread", secrets[0].thread.key)
    assert enemy.get(hidden).status_code == enemy.post(hidden, {"body": "?"}).status_code == 404


def test_an_addressee_reads_letters_in_the_order_in_which_they_reached_him(cast):
    thread = deliver(cast, body="first").thread
    held = writing.reply(Reader(cast.player), thread, "held up")
    answer = writing.reply(Reader(cast.enemy), thread, "answer")
    relaying.pass_on(cast.master, [answer.key, held.key])
    assert [each.body for each in Reader(cast.enemy).shown()] == ["first", "answer", "held up"]
    assert [each.body for each in Reader(cast.player).shown()] == ["first", "held up", "answer"]


def test_a_returned_letter_tells_its_side_why_and_is_offered_for_rewriting(cast, client_of):
    letter, master = write(cast), client_of(cast.master)
    address = cast.campaign.url("diplomacy:send_back")
    assert master.post(address, {"letter": letter.key, "reason": " "}).status_code == 422
    master.post(address, {"letter": letter.key, "reason": "No envoy could get there"})
    assert told(cast.teammate, "returned") == ["The masters returned your letter: A truce"]
    page = client_of(cast.player).get(Reader(cast.player).url_of(letter.thread))
    assert "No envoy could get there" in page.text
    assert page.context["form"].initial == {"body": "Until spring."}
    assert relaying.pass_on(cast.master, [letter.key]) == 0


def test_letters_are_relayed_in_bulk_and_only_once(cast, client_of):
    keys = [write(cast).key for _ in range(7)]
    assert [item.title for item in hooks.desk_items(cast.master)][
        -1
    ] == "2 more letters are waiting"
    address = cast.campaign.url("diplomacy:pass_on")
    page = client_of(cast.master).post(address, {"letter": keys[:6]}, follow=True)
    assert "6 letters were passed on." in page.text
    page = client_of(cast.master).post(address, {"letter": keys}, follow=True)
    assert "1 letter was passed on." in page.text and "left as they are" in page.text
    assert len(told(cast.enemy, "letter")) == 7


def test_admin_relays_and_returns_but_cannot_change_a_word(cast, client_of):
    one, two = write(cast), write(cast, body="Pay or burn.")
    master, rival = client_of(cast.master), client_of(cast.rival)
    listing = reverse("admin:diplomacy_letter_changelist")
    assert "Pay or burn." in master.get(listing).text
    assert "Pay or burn." not in rival.get(listing).text
    rival.post(listing, {"action": "pass_on", "_selected_action": [two.pk]})
    master.post(listing, {"action": "pass_on", "_selected_action": [one.pk]})
    back = {"action": "send_back", "_selected_action": [two.pk]}
    assert 'name="reason"' in master.post(listing, back).text
    master.post(listing, back | {"reason": "Too rude"})
    change = reverse("admin:diplomacy_letter_change", args=[one.pk])
    assert "Until spring." in master.get(change).text
    assert master.post(change, {"body": "War!", "edit_reason": "x"}).status_code == 403
    assert list(Letter.objects.order_by("pk").values_list("body", "status")) == [
        ("Until spring.", "delivered"),
        ("Pay or burn.", "returned"),
    ]


def test_with_relay_at_once_a_letter_arrives_and_the_masters_still_see_it(cast, client_of):
    Campaign.objects.update(relay_at_once=True)
    write(cast)
    assert unread(cast.enemy) == 1 and not told(cast.master, "waiting")
    listing = client_of(cast.master).get(cast.campaign.url("diplomacy:masters_threads"))
    assert "Until spring." in listing.text


@pytest.mark.parametrize(
    ("other_side", "relays"), [(None, False), ("green", False), ("red", True), ("blue", True)]
)
def test_a_master_relays_his_own_sides_letters_only_if_nobody_else_can(cast, other_side, relays):
    cast.master.delete()
    playing = make_seat(cast.campaign, "Playing", "blue", MASTER)
    other = make_seat(cast.campaign, "Other", other_side, MASTER)
    letter = write(cast)
    assert waiting_for(other).exists()
    assert waiting_for(playing).exists() == bool(told(playing, "waiting")) == relays
    assert not Reader(playing).letters().exists()
    assert relaying.pass_on(playing, [letter.key]) == relays


def test_an_announcement_reaches_everyone_and_takes_no_reply(cast, client_of):
    form = {"subject": "Club night moves", "body": "To Friday."}
    client_of(cast.master).post(cast.campaign.url("diplomacy:announce"), form)
    for seat in (cast.player, cast.enemy, cast.spectator):
        assert told(seat, "letter") == ["Announcement: Club night moves"]
        assert unread(seat) == 1
        assert "To Friday." in client_of(seat).get(cast.campaign.get_absolute_url()).text
    with pytest.raises(Refusal):
        writing.reply(Reader(cast.player), Thread.objects.get(), "No")


def test_the_masters_write_privately_and_the_side_replies(cast, client_of):
    form = {"to": ["red", "blue"], "subject": "A spy", "body": "He wants gold."}
    client_of(cast.master).post(cast.campaign.url("diplomacy:masters_write"), form)
    reds = Reader(cast.player).url_of(cast.player.side.threads.get())
    assert told(cast.teammate, "letter") == ["A letter from the masters: A spy"]
    assert "Blues" not in client_of(cast.player).post(reds, {"body": "Paid."}, follow=True).text
    assert client_of(cast.enemy).get(reds).status_code == 404
    (item,) = hooks.desk_items(cast.master)
    assert unread(cast.master) == 1 and told(cast.master, "letter") == ["A letter from Reds: A spy"]
    assert "Paid." in client_of(cast.master).get(item.url).text
    assert not list(hooks.desk_items(cast.master))


def test_a_master_cannot_write_into_the_sides_thread(cast):
    with pytest.raises(Refusal):
        writing.reply(Reader(cast.master, as_master=True), deliver(cast).thread, "War!")


@pytest.mark.parametrize("to", [[], ["red"], ["grey"]])
def test_a_letter_to_nobody_oneself_or_a_strange_side_is_refused(cast, client_of, to):
    form = {"to": to, "subject": "A truce", "body": "Until spring."}
    page = client_of(cast.player).post(cast.campaign.url("diplomacy:write"), form)
    assert page.status_code == 422 and "Until spring." in page.text
    assert not Thread.objects.exists()


def test_a_side_that_is_out_writes_only_to_the_masters(cast):
    cast.campaign.sides.filter(key="red").update(is_out=True)
    with pytest.raises(Refusal, match="out of the war"):
        write(cast)
    writing.write_to_masters(cast.player, "What now?", "May we join the Greens?")
    assert Thread.objects.get().subject == "What now?"


def test_the_rate_limit_keeps_what_was_typed_and_lifts(cast, client_of, time_machine):
    for _ in range(limits.LETTERS_AN_HOUR):
        write(cast)
    form = {"to": "blue", "subject": "One more", "body": "Please answer."}
    page = client_of(cast.player).post(cast.campaign.url("diplomacy:write"), form)
    assert "limit of 20 an hour" in page.text and "Please answer." in page.text
    assert Thread.objects.count() == 20
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert write(cast).status == "waiting"


def test_markup_stays_text_on_every_page(cast, client_of):
    markup, url = "=1<img src=x>", cast.campaign.url
    cast.campaign.sides.update(name=markup)
    thread = deliver(cast, markup, markup).thread
    waiting = write(cast, markup, markup)
    writing.announce(cast.master, markup, markup)
    players = ["/inbox/", url("diplomacy:threads"), url("diplomacy:thread", thread.key)]
    masters = [url("turns:desk"), url("diplomacy:relay"), url("diplomacy:masters_threads")]
    masters += [url("diplomacy:send_back") + f"?letter={waiting.key}", url("turns:home")]
    masters += [reverse("admin:diplomacy_letter_change", args=[waiting.pk])]
    for seat, pages in ((cast.enemy, players), (cast.master, masters)):
        for page in pages:
            text = client_of(seat).get(page).text
            assert "=1&lt;img src=x&gt;" in text and markup not in text, page


def test_letters_are_exported_and_outlive_their_author(cast):
    letter = deliver(cast)
    assert hooks.personal_data(cast.player.user)["letters"][0]["text"] == "Until spring."
    assert hooks.personal_data(cast.enemy.user)["letters"] == []
    erasing.erase(cast.player.user)
    assert Reader(cast.enemy).unread().get() == letter
    assert Letter.objects.get().author_name == "A former member"


def test_a_long_thread_has_pages_and_only_those_opened_are_read(cast, client_of):
    first, client = deliver(cast, body="Letter 0."), client_of(cast.enemy)
    Letter.objects.bulk_create(
        Letter(
            thread=first.thread,
            sender=first.sender,
            body=f"Letter {number}.",
            status=Letter.Status.DELIVERED,
            delivered_at=timezone.now(),
        )
        for number in range(1, 60)
    )

    def shown(page):
        return [int(number) for number in re.findall(r"Letter (\d+)\.", page.text)]

    assert shown(client.get(cast.campaign.url("diplomacy:threads"))) == [59]
    url = Reader(cast.enemy).url_of(first.thread)
    latest = client.get(url)
    assert shown(latest) == list(range(10, 60))
    assert "Unread letters on other pages: 10" in latest.text
    assert 'href="?page=2"' in latest.text
    assert shown(client.get(url, {"page": 2})) == list(range(10))
    assert unread(cast.enemy) == 0


def test_the_relay_counts_the_letters_that_it_does_not_show(cast, client_of, monkeypatch):
    monkeypatch.setattr("campaign.diplomacy.views.masters.AT_ONCE", 1)
    for _ in range(3):
        write(cast)
    page = client_of(cast.master).get(cast.campaign.url("diplomacy:relay"))
    assert "wait behind these: 2" in page.text
