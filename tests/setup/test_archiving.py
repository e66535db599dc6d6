from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.history import archive as exports
from campaign.map.models import Atlas
from campaign.notifications.feed import entries_of
from campaign.notifications.models import Mail, Notification
from campaign.people.actions import erasing, members
from campaign.setup.actions import archiving
from campaign.turns.actions import mastering
from tests.access.routes import all_routes
from tests.support.cast import make_user
from tests.support.deleting import left_after_deleting
from tests.support.forms import fields_of
from tests.support.war import fight


@pytest.fixture
def owner(db):
    return make_user("Owner", is_superuser=True)


def put_away(master):
    archiving.archive(master, "Everyone has moved away")
    master.campaign.refresh_from_db()


def delete_url(campaign):
    return reverse("setup:delete_for_good", args=[campaign.key])


def test_an_archived_campaign_leaves_the_lobby_and_can_be_brought_back(cast, client_of):
    campaign, master, player = cast.campaign, client_of(cast.master), client_of(cast.player)
    assert reverse("setup:archived") not in player.get("/").text
    master.post(campaign.url("setup:archive"), {"reason": "Summer"})
    lobby = player.get("/").text
    assert campaign.name not in lobby
    assert reverse("setup:archived") in lobby
    assert campaign.name in player.get(reverse("setup:archived")).text
    assert "Bring it back" not in player.get(campaign.get_absolute_url()).text
    assert "Bring it back" in master.get(campaign.get_absolute_url()).text
    with pytest.raises(Refusal, match="archived"):
        mastering.resume(cast.master, "Autumn")
    master.post(campaign.url("setup:bring_back"))
    assert campaign.name in player.get("/").text
    mastering.resume(cast.master, "Autumn")
    campaign.refresh_from_db()
    assert (campaign.is_running, campaign.archived_at) == (True, None)


def test_an_archived_campaign_sends_nothing_not_even_what_was_queued(cast, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    assert entries_of(cast.player.user)
    put_away(cast.master)
    told, sent = Notification.objects.count(), len(mailoutbox)
    members.leave(cast.teammate)
    waiting = list(Mail.objects.filter(campaign=cast.campaign))
    assert waiting
    assert not any(map(Mail.is_wanted, waiting))
    assert (Notification.objects.count(), len(mailoutbox)) == (told, sent)
    assert entries_of(cast.player.user) == []


def test_an_archived_campaign_can_be_read_and_exported(cast, client_of):
    fight(cast)
    put_away(cast.master)
    master = client_of(cast.master)
    for route in all_routes():
        if route.parameters == {"campaign"}:
            assert master.get(cast.campaign.url(route.name)).status_code < 500
    file = BytesIO(master.post(cast.campaign.url("history:export")).getvalue())
    assert exports.load(file, cast.stranger).campaign.archived_at is None


def test_an_ended_campaign_comes_back_ended(cast):
    mastering.end(cast.master, [], "Peace")
    put_away(cast.master)
    archiving.bring_back(cast.master)
    cast.campaign.refresh_from_db()
    assert cast.campaign.has_ended


def test_the_owner_deletes_only_what_is_archived_or_has_no_master(cast, owner, client_of):
    campaign, client = cast.campaign, client_of(owner)
    assert client.post(delete_url(campaign), {"name": campaign.name}).status_code == 404
    with pytest.raises(Refusal, match="not archived"):
        archiving.delete(owner, campaign)
    cast.master.user.delete()
    assert delete_url(campaign) in client.get(reverse("setup:archived")).text


def test_the_owner_is_offered_an_export_and_must_name_the_campaign(cast, owner, client_of):
    put_away(cast.master)
    client, url = client_of(owner), delete_url(cast.campaign)
    assert "Download the export" in client.get(url).text
    file = BytesIO(client.post(url, {"export": ""}).getvalue())
    assert client.post(url, {"name": "Another"}).status_code == 422
    assert client.post(url, {"name": cast.campaign.name}).status_code == 302
    assert not Campaign.objects.filter(key=cast.campaign.key).exists()
    assert exports.load(file, owner).campaign.armies.exists()


def test_deleting_a_war_leaves_no_row_and_no_upload(cast, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    fight(cast)
    Atlas.objects.get(campaign=cast.campaign).picture.save("map.webp", ContentFile(b"map"))
    assert left_after_deleting(cast.campaign, tmp_path) == []


def test_an_archived_campaign_does_not_keep_its_master_from_deleting_his_account(cast):
    assert erasing.obstacles(cast.master.user)
    put_away(cast.master)
    assert erasing.obstacles(cast.master.user) == []


def test_admin_changes_nothing_in_an_archived_campaign(cast, client_of):
    archiving.archive(cast.master, "Done")
    client, url = client_of(cast.master), f"/admin/core/side/{cast.player.side_id}/change/"
    typed = fields_of(client.get(url)) | {"name": "Renamed", "edit_reason": "A slip"}
    assert "The campaign is archived" in client.post(url, typed).text
    assert cast.campaign.sides.get(key="red").name == "Reds"


def test_a_second_deletion_that_waited_for_the_first_is_no_error(cast, owner):
    put_away(cast.master)
    for _click in range(2):
        archiving.delete(owner, cast.campaign)
    assert not Campaign.objects.filter(pk=cast.campaign.pk).exists()


def test_a_request_that_waited_for_a_deleted_campaign_finds_none(cast, client_of, monkeypatch):
    def resume_too_late(master, reason):
        Campaign.objects.filter(pk=master.campaign_id).delete()
        resume(master, reason)

    resume = mastering.resume
    monkeypatch.setattr(mastering, "resume", resume_too_late)
    page = client_of(cast.master).post(cast.campaign.url("turns:resume"), {"reason": "Back"})
    assert page.status_code == 404
