"""Teammates' pages share one drawing of a changed sheet, and never get another's."""

import pytest

from accounts.models import User
from campaign.core.models import Campaign, Membership
from campaign.orders.actions import set_ready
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
    def ask(seat):
        seat = Membership.objects.get(pk=seat.pk)
        version = {"stage": stage_of(seat), "seen": seat.campaign.revision, "sheet": "old"}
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
