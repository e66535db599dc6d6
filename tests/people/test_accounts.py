"""Password links, the export and deleting an account."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.admin.models import LogEntry as AdminEntry
from django.urls import reverse
from django.utils import timezone

from accounts.actions import edit_profile
from accounts.models import User
from campaign.battles.actions import handing
from campaign.core.models import Campaign, LogEntry
from campaign.core.refusals import Refusal
from campaign.people.actions import erasing, inviting, members, passwords, whereabouts
from campaign.people.export import export_of
from campaign.turns.actions import mastering
from tests.support.cast import make_user, tick
from tests.support.forms import fields_of
from tests.support.war import battle_at, confirm, fight, report

NEW = {"password": "ford-of-crows"}
NAMED = {"person": "Gleb"}


def seat_elsewhere(cast, **fields):
    cast.rival.campaign.seats.create(user=cast.player.user, **fields)


def set_user(cast, **fields):
    User.objects.filter(pk=cast.player.user_id).update(**fields)


MORE_THAN_A_PLAYER = {
    "owner": lambda cast: set_user(cast, is_superuser=True),
    "chosen": lambda cast: set_user(cast, may_start_campaigns=True),
    "master": lambda cast: members.change(cast.master, cast.player, "master", None),
    "seated elsewhere": seat_elsewhere,
    "once seated elsewhere": lambda cast: seat_elsewhere(cast, left_at=timezone.now()),
    "applicant elsewhere": lambda cast: cast.rival.campaign.applications.create(
        user=cast.player.user
    ),
}


def test_a_password_link_works_once_and_is_logged(cast, client):
    link = passwords.issue_link(cast.master, cast.player, "He forgot")
    assert str(cast.campaign.log.first()) == "Made a password link for Player"
    assert client.post(link, {"password": "123"}).status_code == 422
    client.post(link, NEW)
    assert User.objects.get(username="player").check_password(NEW["password"])
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("become", MORE_THAN_A_PLAYER.values(), ids=MORE_THAN_A_PLAYER)
def test_a_password_link_gives_nothing_beyond_the_masters_campaigns(cast, client, become):
    earlier = passwords.issue_link(cast.master, cast.player, "")
    become(cast)
    with pytest.raises(Refusal, match="Only the site's owner"):
        passwords.issue_link(cast.master, cast.player, "")
    assert client.post(earlier, NEW).status_code == 404


def test_a_password_link_lapses(cast, client, settings):
    link = passwords.issue_link(cast.master, cast.player, "")
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert client.get(link).status_code == 404
    settings.MAIL_ENABLED = True
    assert client.get(link).status_code == 404
    settings.MAIL_ENABLED = False
    assert client.get(link).status_code == 200
    members.change(cast.master, cast.spectator, "master", None)
    members.leave(cast.master)
    assert client.get(link).status_code == 404


def test_the_export_holds_his_data_and_nobody_elses(cast, client_of):
    whereabouts.set_towns(cast.player.user, ["Тверь"])
    battle = fight(cast)
    report(cast.player, battle, story="We held")
    report(cast.enemy, battle, story="Blue's tale")
    client = client_of(cast.player)
    assert reverse("people:export") in client.get(reverse("accounts:profile")).text
    response = client.get(reverse("people:export"))
    data = response.json()
    assert (data["format"], data["towns"], data["seats"][0]["side"]) == (1, ["Тверь"], "Reds")
    assert data["battles"][0]["story"] == "We held"
    assert not any(text in response.text for text in ("Blue's tale", "enemy@", "password"))


def test_someone_who_was_replaced_exports_nothing_new(cast):
    battle = fight(cast)
    handing.bring_along(cast.player, battle, cast.teammate)
    inviting.invite_replacement(cast.master, cast.player)
    report(cast.teammate, battle, story="After he left")
    assert export_of(cast.player.user)["battles"] == []
    assert export_of(cast.teammate.user)["battles"][0]["story"] == "After he left"


def test_deleting_an_account_keeps_the_history(cast, client_of):
    battle, client, url = fight(cast), client_of(cast.player), reverse("people:delete_account")
    report(cast.player, battle, story="We held")
    report(cast.enemy, battle, b1a=40)
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    members.change(cast.master, cast.player, "player", None)
    assert client.post(url, {"password": "wrong"}).status_code == 422
    client.post(url, {"password": "password"})

    assert not User.objects.filter(username="player").exists()
    party = battle_at(cast, "d").party("red")
    assert (party.story, [str(seat) for seat in party.players.all()]) == (
        "We held",
        ["A former member"],
    )
    assert not any("Player" in str(entry) for entry in cast.campaign.log.all())
    for page in (battle.ruling_url, *map(cast.campaign.url, ["turns:desk", "people:list"])):
        assert client_of(cast.master).get(page).status_code == 200


@pytest.mark.parametrize("language", ["en", "ru"])
def test_deleting_an_account_takes_its_earlier_names_from_every_log(cast, client_of, language):
    def rename(name):
        edit_profile(user, name=name, language="", time_zone="", email=f"{name}@example.org")

    user, admin, owner = (
        make_user("Olga"),
        client_of(cast.master),
        make_user("O", is_superuser=True),
    )
    User.objects.filter(pk=cast.master.user_id).update(language=language)
    (invitation,) = inviting.invite(cast.master, "player", None, [user.email])
    seat = inviting.accept(user, invitation)
    rename("Helga")
    url = reverse("admin:core_membership_change", args=[seat.pk])
    form = {"role": "spectator", "edit_reason": "Asked", "campaign": cast.campaign.pk}
    admin.post(url, form | {"seen": admin.get(url).context["adminform"].form["seen"].value()})
    assert "“Helga”" in str(cast.campaign.log.first())
    rename("Enemy")
    rename("Olenka")
    passwords.issue_link(cast.master, cast.enemy, "")
    client_of(owner).post(reverse("admin:accounts_user_delete", args=[user.pk]), {"post": "yes"})

    kept = str([*map(str, cast.campaign.log.all()), *cast.campaign.invitations.all()]).lower()
    assert not any(name in kept for name in ("olga", "helga", "olenka"))
    assert "password link for enemy" in kept
    assert [entry.object_repr for entry in AdminEntry.objects.all()] == ["—", "—"]


def test_a_name_that_only_the_log_remembers_is_erased(cast):
    (invitation,) = inviting.invite(cast.master, "player")
    seat = inviting.accept(make_user("Olga"), invitation)
    members.remove(cast.master, seat)
    User.objects.filter(pk=seat.user_id).update(name="Helga", known_as=[])
    erasing.delete_account(User.objects.get(pk=seat.user_id))
    assert str(cast.campaign.log.first()) == "Removed —"


def test_a_loaded_campaigns_desk_names_who_acted(cast, client_of):
    cast.campaign.log.create(former_name="Old Boris", template="Removed %(person)s", params=NAMED)
    page = client_of(cast.master).get(cast.campaign.url("turns:desk")).text
    assert "Old Boris" in page
    assert "A former member" not in page


def test_a_deleted_players_open_battle_goes_to_a_teammate(cast):
    fight(cast)
    erasing.delete_account(cast.player.user)
    assert battle_at(cast, "d").party("red").active_players == [cast.teammate]


def test_the_last_master_must_hand_over_or_end_first(cast, client_of):
    client, url = client_of(cast.master), reverse("people:delete_account")
    assert "only master of “The Test War”" in client.post(url, {"password": "password"}).text
    assert User.objects.filter(username="master").exists()
    mastering.end(cast.master, winners=[], reason="Enough")
    client.post(url, {"password": "password"})
    assert not User.objects.filter(username="master").exists()


def test_the_owner_deletes_users_by_the_same_rules(cast, client_of):
    fight(cast)
    owner = User.objects.create_superuser("owner")
    for seat in (cast.master, cast.player):
        url = reverse("admin:accounts_user_delete", args=[seat.user_id])
        client_of(owner).post(url, {"post": "yes"})
    assert list(User.objects.filter(username__in=["master", "player"])) == [cast.master.user]
    assert battle_at(cast, "d").party("red").active_players == [cast.teammate]
    with pytest.raises(Refusal, match="only owner"):
        erasing.delete_account(owner)


@pytest.mark.parametrize("masters_may_play", [False, True])
def test_the_owner_replaces_a_master_who_has_vanished(cast, client_of, masters_may_play):
    Campaign.objects.update(masters_may_play=masters_may_play)
    owner, user = make_user("Owner", is_superuser=True), cast.player.user
    url = reverse("admin:accounts_user_change", args=[user.pk])
    form = {"username": user.username, "name": user.name, "email": user.email, "is_active": "on"}
    form["master_of"] = cast.campaign.pk
    form["seen"] = fields_of(client_of(owner).get(url))["seen"]
    assert client_of(cast.rival).post(url, form).status_code == 403
    for _ in range(2):
        assert client_of(owner).post(url, form).status_code == 302

    heir = cast.campaign.seats.masters().get(user=user)
    assert (heir.side is not None) == masters_may_play
    assert LogEntry.objects.get(actor=owner).params == {"person": "Player"}
    assert str(cast.enemy.notifications.first()) == "The site's owner made Player a master"
    members.remove(heir, cast.master)
    assert list(cast.campaign.seats.masters()) == [heir]
