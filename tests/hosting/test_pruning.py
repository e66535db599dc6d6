from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from campaign.core import outages
from campaign.core.models import Heartbeat
from campaign.core.tasks import sweep
from campaign.hosting.pruning import prune
from campaign.notifications.actions import Message, notify, send_to_address
from campaign.notifications.actions.sending import send_due
from campaign.notifications.models import Mail
from campaign.notifications.topics import Topic

NEWS = Message(subject="News", url="/", action="Go")


@pytest.fixture
def prune_after(time_machine):
    def run(days):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        prune(timezone.now())

    return run


def test_mail_is_kept_six_months_and_never_sent_again(cast, smtp, client, prune_after):
    def tell():
        notify(cast.campaign, [cast.player], Topic.LETTER, "news", lambda seat: NEWS)
        send_to_address("guest@example.org", "invited", NEWS, cast.campaign, "en")
        send_due()

    tell()
    link = reverse("notifications:unsubscribe", args=[Mail.objects.get(cause="news").token])
    Mail.objects.create(cause="account", status="sent")
    prune_after(184)
    assert client.get(link).status_code == 200 and Mail.objects.count() == 3
    waiting = Mail.objects.create(cause="waiting", due_at=timezone.now() - timedelta(days=300))
    prune_after(17)
    assert {mail.cause for mail in Mail.objects.all()} == {"invited", "waiting"}
    waiting.delete()
    tell()
    assert len(smtp.messages) == 2


def test_a_session_goes_when_it_has_expired(cast, client_of, prune_after):
    client_of(cast.player)
    prune_after(89)
    assert Session.objects.exists()
    prune_after(2)
    assert not Session.objects.exists()


def test_a_clock_that_jumps_a_year_deletes_nothing(db, time_machine, prune_after):
    Mail.objects.create(cause="account", status="sent")
    outages.beat(timezone.now())
    time_machine.move_to(timezone.now() + timedelta(days=365))
    prune(timezone.now())
    sweep()
    prune_after(6)
    assert Mail.objects.exists()
    prune_after(2)
    assert not Mail.objects.exists()


def test_the_sweep_prunes_only_old_automatic_backups(
    db, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.DATA_DIR = tmp_path
    folder = tmp_path / "backups"
    folder.mkdir()
    kept = {
        "voevoda-2001-01-01-000000.zip",
        "before-upgrade-2001-01-01-000000-keep.zip",
        *(f"before-upgrade-2002-01-0{day}-000000.zip" for day in (1, 2, 3)),
        *(f"before-restore-{timezone.now():%Y-%m-%d}-00000{n}.zip" for n in range(4)),
    }
    old = {"before-upgrade-2001-01-01-000000-2.zip", "before-restore-2001-01-01-000000.zip"}
    for name in kept | old:
        (folder / name).touch()
    with django_capture_on_commit_callbacks(execute=True):
        sweep()
    assert {path.name for path in folder.iterdir()} == kept
