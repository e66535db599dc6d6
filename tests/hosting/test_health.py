from datetime import timedelta

from django.utils import timezone

from campaign.core.tasks import sweep
from campaign.notifications.models import Mail
from tests.support.cast import make_user
from tests.support.programs import wait_until


def failing(client):
    response = client.get("/healthz")
    report = response.json()
    assert response.status_code == (200 if report.pop("ok") else 503)
    return {part for part, finding in report.items() if not finding["ok"]}


def test_the_site_is_well_only_while_it_sweeps(client, db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    assert client.get("/healthz").status_code == 503
    sweep()
    time_machine.shift(timedelta(seconds=60))
    assert client.get("/healthz").status_code == 200
    assert client.get("/healthz").json()["sweep"] == {"ok": True, "seconds_ago": 60}
    time_machine.shift(timedelta(seconds=1))
    assert failing(client) == {"sweep"}


def test_a_backlog_of_mail_is_reported_but_fails_nothing(client, db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    sweep()
    for hours, status in ((0, "waiting"), (1, "waiting"), (2, "sent")):
        created_at = timezone.now() - timedelta(hours=hours)
        Mail.objects.create(cause=str(hours), status=status, created_at=created_at)
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json()["outbox"] == {"ok": False, "waiting": 2, "oldest_seconds": 3600}


def test_a_probe_on_loopback_is_not_sent_to_https(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True
    sweep()
    assert client.get("/healthz", headers={"host": "127.0.0.1"}).status_code == 200


def test_each_lost_server_is_named(client, cluster, worker, broker, postgres):
    client.force_login(make_user("Owner"))  # the session is lost with the database
    cluster.beat()
    wait_until(lambda: not failing(client))
    assert client.get("/healthz").json()["broker"]["kind"] == "redis"
    broker.stop()
    assert failing(client) == {"broker"}
    postgres.stop()
    assert failing(client) == {"broker", "database", "sweep", "outbox"}
