"""Teammates' pages share one drawing of a changed sheet, and never get another's."""

import pytest

from accounts.models import User
from campaign.core.models import Campaign, Membership
from campaign.orders.actions import set_ready
from campaign.orders.models import Sheet
from campaign.provinces.orders import actions
from campaign.provinces.orders.pages import stage_of
from tests.support.war import attack, make_war


@pytest.fixture
def cast(db):
    cast = make_war()
    Campaign.objects.update(own_ready=True)
    actions.give_order(cast.teammate, cast.campaign.turn.key, "r1", attack("c"))
    return cast


@pytest.fixture
def follow(client_of):
    def ask(seat, shown="old"):
        seat = Membership.objects.get(pk=seat.pk)
        version = {"stage": stage_of(seat), "seen": seat.campaign.revision, "sheet": shown}
        return client_of(seat).get(seat.campaign.url("provinces:follow"), version)

    return ask


def test_it_is_drawn_once_until_it_changes(cast, follow):
    first, second = follow(cast.player), follow(cast.teammate)
    assert first.templates and not second.templates
    assert "Attack → Cairn" in second.text
    assert "Attack → Cairn" not in follow(cast.enemy).text
    revision = cast.campaign.turn.sheets.get().entries.get().revision
    actions.undo(cast.teammate, cast.campaign.turn.key, revision, [])
    assert "Attack → Cairn" not in follow(cast.player).text


def test_each_reader_gets_his_own_ready_and_language(cast, follow):
    set_ready(cast.player, cast.campaign.turn.key, True, for_side=False)
    assert "I am not ready after all" in follow(cast.player).text
    assert "I am ready" in follow(cast.teammate).text
    User.objects.filter(pk=cast.teammate.user_id).update(language="ru")
    assert "Казна" in follow(cast.teammate).text


@pytest.fixture
def save(cast, client_of):
    """Give an order through the page. Gives the reply and the sheet's new revision."""

    def post(seat, army, order, shown):
        line = Sheet.objects.get().entries.filter(subject=army).first()
        form = {"turn": cast.campaign.turn.key, "order": order, "sheet": shown}
        form["revision"] = line.revision if line else ""
        url = cast.campaign.url("provinces:order", army)
        reply = client_of(seat).post(url, form, headers={"HX-Request": "true"})
        return reply.text, Sheet.objects.get().revision

    return post


@pytest.fixture
def recruits(cast):
    saved = actions.recruit(cast.player, cast.campaign.turn.key, at="b", unit="spear", figures=5)
    return saved.draft.entries[-1].data["army"]


def test_a_page_that_missed_only_orders_gets_only_their_rows(cast, follow, save, recruits):
    first = Sheet.objects.get().revision
    _reply, second = save(cast.teammate, "r1", "attack:d", first)
    reply, third = save(cast.player, recruits, "march:a", first)
    for text in (reply, follow(cast.player, first).text, follow(cast.teammate, second).text):
        assert "Attack → Dale" in text and "March → Ashford" in text and third in text
        assert 'id="orders"' not in text
    assert 'id="orders"' in follow(cast.player, "older").text
    assert "Attack → Dale" not in follow(cast.enemy, first).text


def test_a_page_that_missed_anything_else_gets_the_whole_sheet(cast, follow, save, recruits):
    first = Sheet.objects.get().revision
    _reply, second = save(cast.teammate, "r1", "attack:d", first)
    set_ready(cast.teammate, cast.campaign.turn.key, True, for_side=False)
    reply, _third = save(cast.player, recruits, "march:a", second)
    for text in (reply, follow(cast.player, first).text, follow(cast.player, second).text):
        assert 'id="orders"' in text


def test_an_order_that_replaces_a_teammates_brings_its_trace(cast, follow, save):
    first = Sheet.objects.get().revision
    save(cast.player, "r1", "attack:d", first)
    assert "Replaced by" in follow(cast.teammate, first).text
