from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.notifications.models import Mail
from campaign.people.actions import applying, inviting, members
from campaign.people.models import Application
from tests.support.cast import make_seat, make_user
from tests.support.forms import fields_of
from tests.support.war import battle_at, fight, report


def players(cast, side):
    return battle_at(cast, "d").party(side).active_players


def fresh(seat):
    return Membership.objects.get(pk=seat.pk)


def submit(client, url, **data):
    return client.post(url, {"seen": client.get(url).context["form"]["seen"].value()} | data)


def test_the_last_master_stays(cast, client_of):
    with pytest.raises(Refusal, match="needs a master"):
        members.change(cast.master, cast.master, "player", None)
    assert "needs a master" in client_of(cast.master).post(cast.campaign.url("people:leave")).text
    members.change(cast.master, cast.spectator, "master", None)
    members.leave(cast.master)
    assert list(cast.campaign.seats.masters()) == [cast.spectator]


def test_a_move_is_logged_and_redraws_his_battle(cast, client_of):
    fight(cast)
    url = cast.campaign.url("people:seat", cast.player.key)
    submit(client_of(cast.master), url, role="player", side="blue", reason="Balance")
    assert (players(cast, "red"), players(cast, "blue")) == ([cast.teammate], [cast.enemy])
    entry = cast.campaign.log.first()
    assert (str(entry), entry.reason) == ("Put Player on the side Blues", "Balance")
    assert cast.teammate.notifications.filter(topic="drawn", cause__startswith="assigned")


def test_with_nobody_left_the_masters_are_asked_and_the_next_to_join_plays(cast, client_of):
    battle = fight(cast)
    members.change(cast.master, cast.enemy, "spectator", None)
    assert client_of(cast.enemy).get(battle.get_absolute_url()).status_code == 404
    assert cast.master.notifications.filter(cause__startswith="unmanned")
    invitation = inviting.invite(cast.master, "player", cast.enemy.side)[0]
    newcomer = inviting.accept(cast.stranger, invitation)
    assert players(cast, "blue") == [newcomer]


def test_removal_ends_access_and_passes_the_battle_on(cast, client_of):
    battle, client = fight(cast), client_of(cast.player)
    submit(client_of(cast.master), cast.campaign.url("people:remove", cast.player.key))
    assert client.get(battle.get_absolute_url()).status_code == 404
    assert list(battle_at(cast, "d").party("red").players.all()) == [cast.teammate]


def test_a_replacement_gets_the_seat_and_its_battle(cast, client_of):
    battle, old = fight(cast), client_of(cast.player)
    offer = inviting.invite_replacement(cast.master, cast.player)
    assert old.get(battle.get_absolute_url()).status_code == 404
    with pytest.raises(Refusal, match="You have left"):
        inviting.accept(cast.player.user, offer)
    inviting.accept(make_user("Other"), inviting.invite(cast.master, "player", cast.player.side)[0])

    seat = inviting.accept(cast.stranger, offer)
    assert seat.pk == cast.player.pk
    assert players(cast, "red") == [seat]
    assert client_of(cast.stranger).get(battle.get_absolute_url()).context["plays"]
    assert old.get(cast.campaign.get_absolute_url()).status_code == 404
    with pytest.raises(Refusal, match="has changed"):
        report(cast.player, battle)


def test_a_spectator_can_be_given_a_seat_but_an_enemy_cannot(cast, client_of):
    with pytest.raises(Refusal, match="already has a part"):
        members.replace(cast.master, cast.player, cast.enemy)
    master, url = client_of(cast.master), cast.campaign.url("people:replace", cast.player.key)
    submit(master, url, newcomer=cast.spectator.key)
    assert cast.campaign.seats.active().get(user=cast.spectator.user) == cast.player
    assert [str(each) for each in cast.player.former_holders.all()] == ["Player"]


def test_a_stale_page_does_not_remove_the_replacement(cast, client_of):
    master, url = client_of(cast.master), cast.campaign.url("people:remove", cast.player.key)
    seen = master.get(url).context["form"]["seen"].value()
    members.replace(cast.master, cast.player, cast.spectator)
    assert "changed hands" in master.post(url, {"seen": seen}).text
    assert fresh(cast.player).left_at is None


def test_the_players_of_a_side_that_is_out_play_on(cast, client_of):
    with pytest.raises(Refusal, match="side that is out"):
        members.play_neutrals(cast.player)
    cast.campaign.sides.filter(key="red").update(is_out=True)
    url = cast.campaign.url("people:play_on")
    assert url in client_of(cast.player).get(cast.campaign.get_absolute_url()).text

    client_of(cast.player).post(url, {"side": ""})
    client_of(cast.teammate).post(url, {"side": "blue"})
    assert (fresh(cast.player).side, fresh(cast.teammate).side.key) == (None, "red")
    applying.accept(cast.master, Application.objects.get(), cast.enemy.side)
    assert fresh(cast.teammate).side.key == "blue"


def test_admin_follows_the_same_rules(cast, client_of):
    fight(cast)
    master, why = client_of(cast.master), {"edit_reason": "Because"}

    def edit(seat, **data):
        url = reverse("admin:core_membership_change", args=[seat.pk])
        seen = master.get(url).context["adminform"].form["seen"].value()
        return master.post(url, {"seen": seen} | why | data, follow=True)

    assert "needs a master" in edit(cast.master, role="player").text
    edit(cast.player, role="player", side=cast.enemy.side_id)
    assert players(cast, "red") == [cast.teammate]
    assert fresh(cast.master).is_master


def test_the_notice_cannot_be_taken_down_while_a_master_plays(cast):
    Campaign.objects.update(masters_may_play=True)
    members.change(cast.master, cast.master, "master", cast.enemy.side)
    with pytest.raises(ValidationError, match="A master has a side"):
        cast.campaign.clean()


def test_the_desk_offers_to_replace_whoever_has_gone_quiet(cast, client_of):
    present = client_of(cast.teammate)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        present.get("/")
        desk = client_of(cast.master).get(cast.campaign.url("turns:desk")).text
    assert cast.campaign.url("people:replace", cast.player.key) in desk
    assert cast.campaign.url("people:replace", cast.teammate.key) not in desk


def test_the_page_costs_the_same_for_more_people(cast, client_of, django_assert_num_queries):
    client, url = client_of(cast.master), cast.campaign.url("people:list")
    with CaptureQueriesContext(connection) as few:
        client.get(url)
    count = len(few)
    for number in range(5):
        make_seat(cast.campaign, f"Extra{number}", "blue")
    with django_assert_num_queries(count):
        client.get(url)


def test_hostile_names_stay_text(cast, client_of, settings):
    settings.MAIL_ENABLED = True
    hostile = '=1+1 <img src=x>"\r\nBcc: a@example.org %(x)s'
    battle, clients = fight(cast), [client_of(cast.master), client_of(cast.player)]
    for client in (*clients, client_of(cast.teammate)):
        client.post(reverse("accounts:profile"), {"name": hostile})
        client.post(reverse("people:availability"), {"typed": hostile})
    cast.campaign.sides.update(name="<img src=x>")
    invitation = inviting.invite(fresh(cast.master), "player", None, ["a@example.org"])[0]
    assert "\n" not in Mail.objects.get(address="a@example.org").message["subject"]
    master, player = clients
    url = cast.campaign.url("battles:hand_over", battle.key)
    player.post(url, fields_of(player.get(url)) | {"name": hostile})
    pages = [
        master.get(cast.campaign.url("people:list")),
        master.get(cast.campaign.url("turns:desk")),
        master.get(cast.campaign.url("people:seat", cast.player.key)),
        master.get(cast.campaign.url("people:replace", cast.player.key)),
        player.get(battle.get_absolute_url()),
        player.get(cast.campaign.url("battles:hand_over", battle.key)),
        player.get(reverse("people:availability")),
        client_of(cast.stranger).get(invitation.get_absolute_url()),
    ]
    for page in pages:
        assert "=1+1 &lt;img src=x&gt;&quot; Bcc" in page.text
        assert "<img src=x>" not in page.text
    assert player.get(reverse("people:export")).json()["account"]["name"].startswith("=1+1 <img")
