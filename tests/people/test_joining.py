from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from accounts.models import SitePolicy, User
from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.notifications.models import Mail
from campaign.people.actions import applying, inviting, members
from campaign.people.models import Application, Invitation
from tests.support.cast import make_user

NEW_ACCOUNT = {"name": "Bo", "username": "bo", "password1": "ford-of-crows"}


def link(cast, role="player", side="blue", addresses=()):
    side = side and cast.campaign.sides.get(key=side)
    return inviting.invite(cast.master, role, side, addresses)[0]


def seat_of(cast, user):
    return cast.campaign.seats.active().filter(user=user).first()


def configure(cast, **settings):
    Campaign.objects.filter(pk=cast.campaign.pk).update(**settings)


def test_a_link_seats_on_post_and_never_on_get(cast, client_of):
    url, client = link(cast).get_absolute_url(), client_of(cast.stranger)
    assert "Blues" in client.get(url).text
    assert seat_of(cast, cast.stranger) is None
    assert client.post(url).url == cast.campaign.get_absolute_url()
    assert seat_of(cast, cast.stranger).side.key == "blue"
    assert "Stranger joined by the invitation" in str(cast.campaign.log.first())


def test_a_link_does_not_move_someone_who_is_seated(cast, client_of):
    client_of(cast.player).post(link(cast).get_absolute_url())
    assert seat_of(cast, cast.player.user).side.key == "red"


@pytest.mark.parametrize(
    ("offer", "joined"),
    [({}, 2), ({"addresses": ["a@example.org"]}, 1), ({"role": "master", "side": None}, 1)],
)
def test_only_a_shared_link_works_twice(cast, client_of, offer, joined):
    url, users = link(cast, **offer).get_absolute_url(), [cast.stranger, make_user("Second")]
    for user in users:
        client_of(user).post(url)
    assert cast.campaign.seats.filter(user__in=users).count() == joined


def test_a_revoked_or_expired_link_is_dead(cast, client_of):
    revoked, old, client = link(cast), link(cast), client_of(cast.stranger)
    client_of(cast.master).post(cast.campaign.url("people:revoke", revoked.key))
    assert "Revoked the invitation" in str(cast.campaign.log.first())
    assert client.post(revoked.get_absolute_url()).status_code == 404
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert client.post(old.get_absolute_url()).status_code == 404
    assert seat_of(cast, cast.stranger) is None


def test_sign_up_is_open_only_while_the_invitation_is(cast, client):
    SitePolicy.objects.create(sign_up="invited")
    revoked = link(cast)
    client.get(revoked.get_absolute_url())
    inviting.revoke(cast.master, revoked)
    client.post(reverse("account_signup"), NEW_ACCOUNT)
    assert not User.objects.filter(username="bo").exists()

    url = link(cast).get_absolute_url()
    client.get(url)
    assert client.post(reverse("account_signup"), NEW_ACCOUNT | {"next": url}).url == url
    client.post(url)
    assert seat_of(cast, User.objects.get(username="bo"))


def test_a_removed_player_needs_a_new_link(cast):
    old = link(cast)
    members.remove(cast.master, cast.player)
    with pytest.raises(Refusal, match="You have left"):
        inviting.accept(cast.player.user, old)
    assert inviting.accept(cast.player.user, link(cast)).side.key == "blue"


def test_a_master_who_steps_down_leaves_no_way_back(cast):
    spare = link(cast, "master", None)
    members.change(cast.master, cast.spectator, "master", None)
    members.leave(cast.master)
    with pytest.raises(Refusal, match="no longer works"):
        inviting.accept(cast.stranger, spare)


def test_addresses_are_mailed_once_each(cast, client_of, settings):
    settings.MAIL_ENABLED = True
    typed = "Ann Lee <Ann@example.org>, bo@example.org\nann@example.org"
    client_of(cast.master).post(
        cast.campaign.url("people:invite"), {"role": "player", "side": "red", "addresses": typed}
    )
    sent = {mail.address: mail.message["url"] for mail in Mail.objects.filter(seat=None)}
    assert sent == {each.address: each.get_absolute_url() for each in Invitation.objects.all()}
    assert set(sent) == {"ann@example.org", "bo@example.org"}


def test_with_no_mail_the_link_is_shown_to_masters_alone(cast, client_of):
    token, page = link(cast, addresses=["a@example.org"]).token, cast.campaign.url("people:list")
    assert token in client_of(cast.master).get(page).text
    assert token not in client_of(cast.player).get(page).text
    assert not Mail.objects.exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"addresses": "a@example.org, nonsense"}, "not an e-mail address: nonsense"),
        ({"role": "spectator", "side": "red"}, "A spectator has no side"),
        ({"role": "master", "side": "red"}, "masters do not take sides"),
        ({"side": "grey"}, "Select a valid choice"),
    ],
)
def test_a_bad_invitation_names_its_cause(cast, client_of, data, cause):
    url = cast.campaign.url("people:invite")
    response = client_of(cast.master).post(url, {"role": "player"} | data)
    assert response.status_code == 422
    assert cause in response.text
    assert data.get("addresses", "") in response.text
    assert not Invitation.objects.exists()


@pytest.mark.parametrize(("back", "is_kept"), [("/wizard/", True), ("//example.org/", False)])
def test_the_panel_returns_only_to_this_site(cast, client_of, back, is_kept):
    url = cast.campaign.url("people:invite")
    response = client_of(cast.master).post(url, {"role": "player", "back": back})
    assert response.url == (back if is_kept else cast.campaign.url("people:list")) + "#invitations"


def test_the_daily_limit_holds_even_for_revoked_invitations(cast):
    link(cast, addresses=[f"p{number}@example.org" for number in range(49)])
    Invitation.objects.update(closed_at=timezone.now())
    with pytest.raises(Refusal, match="50 invitations in 24 hours, and you have 1 left"):
        link(cast, addresses=["a@example.org", "b@example.org"])
    assert Invitation.objects.count() == 49
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert link(cast, addresses=["a@example.org", "b@example.org"])


def test_a_playing_master_is_announced(cast, client, client_of):
    urls = {client: link(cast).get_absolute_url()}
    urls[client_of(cast.spectator)] = cast.campaign.url("people:list")
    assert not any("may take a side" in each.get(url).text for each, url in urls.items())
    configure(cast, masters_may_play=True)
    members.change(cast.master, cast.master, "master", cast.enemy.side)
    for each, url in urls.items():
        assert "Master is a master and plays for the side Blues" in each.get(url).text


def test_an_application_goes_from_the_lobby_to_the_desk_to_a_seat(cast, client_of):
    stranger, master = client_of(cast.stranger), client_of(cast.master)
    url = reverse("people:apply", args=[cast.campaign.key])
    assert stranger.get(url).status_code == 404
    assert url not in stranger.get("/").text
    configure(cast, takes_applications=True)
    assert url in stranger.get("/").text
    stranger.post(url, {"side": "blue", "note": "I have orcs"})
    answer = cast.campaign.url("people:application", Application.objects.get().key)
    assert answer in master.get(cast.campaign.url("turns:desk")).text
    master.post(answer, {"side": "green"})
    assert seat_of(cast, cast.stranger).side.key == "green"
    assert str(cast.campaign.log.first()) == "Accepted the application of Stranger"


def test_a_declined_applicant_cannot_ask_again(cast, client_of):
    configure(cast, takes_applications=True)
    applying.decline(cast.master, applying.apply(cast.stranger, cast.campaign, None, ""))
    applying.withdraw(cast.stranger, cast.campaign)
    with pytest.raises(Refusal, match="already applied"):
        applying.apply(cast.stranger, cast.campaign, None, "")
    assert "Declined" in client_of(cast.stranger).get("/").text


def test_a_withdrawn_application_cannot_be_accepted(cast):
    configure(cast, takes_applications=True)
    application = applying.apply(cast.stranger, cast.campaign, None, "")
    applying.withdraw(cast.stranger, cast.campaign)
    with pytest.raises(Refusal, match="withdrawn"):
        applying.accept(cast.master, application, None)


def test_long_lists_of_invitations_and_open_campaigns_have_pages(cast, client_of):
    oldest = link(cast)
    Invitation.objects.bulk_create(Invitation(campaign=cast.campaign) for _ in range(50))
    Invitation.objects.update(role="player")
    master, people = client_of(cast.master), cast.campaign.url("people:list")
    assert oldest.token not in master.get(people).text
    assert oldest.token in master.get(people, {"page": 2}).text

    configure(cast, takes_applications=True)
    Campaign.objects.bulk_create(
        Campaign(name="Newer", ruleset="provinces", takes_applications=True) for _ in range(50)
    )
    stranger, older = client_of(make_user("Olga")), reverse("people:open_campaigns") + "?page=2"
    lobby = stranger.get("/").text
    assert older in lobby
    assert cast.campaign.name not in lobby
    assert cast.campaign.name in stranger.get(older).text
