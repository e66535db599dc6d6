"""Real workers, Redis and PostgreSQL fail, and the war ends as if they had not."""

import json
from contextlib import contextmanager
from uuid import uuid4

import psycopg
import pytest
import redis as redis_client
from django.db import connection
from django.test import Client

from campaign.notifications.models import Mail
from tests.faults.war import PATIENCE, War, undisturbed_record
from tests.support.programs import wait_until


@pytest.fixture
def calm(cluster, broker):
    record = undisturbed_record()
    broker.flush()
    return record


@contextmanager
def stopped_in_mid_step(war, database_url):
    """The step has written its snapshot and the new state, and waits to write its reports."""

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'core_report'::regclass"
            )
            return cursor.fetchone()

    obstacle = psycopg.connect(database_url)
    try:
        obstacle.execute("LOCK TABLE core_report IN SHARE MODE")
        war.end_orders()
        wait_until(is_waiting, PATIENCE, "the step to reach its reports")
        yield
    finally:
        obstacle.close()


def test_a_worker_is_killed_in_mid_step(cluster, postgres_db, calm):
    war, worker = War(), cluster.worker()
    before = war.record()
    with stopped_in_mid_step(war, postgres_db):
        worker.kill()
    assert war.record() == before

    worker.start()
    cluster.beat()
    war.play()
    assert war.record() == calm


def test_postgresql_restarts_in_mid_step(cluster, postgres, postgres_db, calm):
    war, worker = War(), cluster.worker()
    cluster.beat()
    with stopped_in_mid_step(war, postgres_db):
        postgres.stop()
    errors = worker.output.count("raised unexpected")
    wait_until(lambda: worker.output.count("raised unexpected") > errors + 3, PATIENCE)
    postgres.start()
    connection.close()

    war.play()
    assert war.record() == calm


def test_redis_is_flushed_and_then_stopped(cluster, broker, settings, calm):
    war = War()
    war.end_orders()
    broker.flush()  # the only message is lost before any worker has seen it
    cluster.worker()
    beat = cluster.beat()
    war.play(until_turn=2)
    broker.flush()
    war.play(until_turn=3)

    broker.stop()
    war.end_orders()
    wait_until(lambda: "Message Error" in beat.output, PATIENCE, "beat to miss Redis")
    assert war.campaign.turn.phase == "orders"
    broker.start()
    war.play()
    assert war.record() == calm


def test_pages_and_orders_work_while_redis_is_away(cluster, broker, settings, calm):
    backend = "campaign.hosting.cache.ResilientRedisCache"
    settings.CACHES = settings.CACHES | {"default": {"BACKEND": backend, "LOCATION": broker.url}}
    war, client = War(), Client(headers={"HX-Request": "true"})
    campaign = war.campaign
    broker.stop()

    credentials = {"login": war.player.user.username, "password": "password"}
    assert client.post("/accounts/login/", credentials).status_code == 302
    for route in (
        "turns:home",
        "battles:list",
        "diplomacy:threads",
        "people:list",
        "provinces:image",
    ):
        assert client.get(campaign.url(route)).status_code == 200, route
    sheet = {"turn": campaign.turn.key}
    saved = client.post(campaign.url("provinces:order", "r1"), sheet | {"order": "attack:d"})
    ready = client.post(campaign.url("provinces:ready"), sheet | {"ready": "on"})
    assert (saved.status_code, ready.status_code) == (200, 200)
    assert campaign.turn.sheets.get(is_ready=True).entries.get().data["target"] == "d"


def test_every_task_is_delivered_twice(cluster, broker, smtp):
    calm = undisturbed_record()
    cluster.env["EMAIL_URL"] = smtp.url
    workers = [cluster.worker("--queues=doubled", f"--hostname={name}") for name in "ab"]
    cluster.beat()
    war, doubled = War(), set()

    def deliver_twice():
        with redis_client.Redis.from_url(broker.url) as queues:
            while sent := queues.rpop("celery"):
                message = json.loads(sent)
                doubled.add(message["headers"]["task"])
                for _ in range(2):
                    message["properties"]["delivery_tag"] = str(uuid4())
                    queues.lpush("doubled", json.dumps(message))

    def all_mail_is_sent():
        deliver_twice()
        return not Mail.objects.waiting().exists()

    war.play(meanwhile=deliver_twice)
    wait_until(all_mail_is_sent, PATIENCE)
    for worker in workers:
        worker.stop()

    assert war.record() == calm
    assert doubled >= {"turns.advance", "notifications.send"}
    assert len(smtp.messages) == Mail.objects.filter(status=Mail.Status.SENT).count() > 0
    assert not Mail.objects.filter(status=Mail.Status.FAILED).exists()
    assert not any("raised unexpected" in worker.output for worker in workers)
