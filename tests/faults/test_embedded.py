"""`voevoda serve`, on its own SQLite, is killed and started again."""

from datetime import timedelta

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.utils import timezone

from campaign.core.models import Campaign, Heartbeat, Turn
from campaign.hosting.folders import DATABASE_FILE
from tests.faults.war import PATIENCE, War, undisturbed_record
from tests.support.programs import wait_until
from tests.support.services import using_database
from tests.support.visitor import Visitor

BALLAST = 20_000_000
# At a step's first report: write more than SQLite's cache holds, so that the test can see the
# uncommitted transaction on disk, and then never return.
STALL = f"""
CREATE TRIGGER stall BEFORE INSERT ON core_report BEGIN
    INSERT INTO ballast VALUES (randomblob({BALLAST}));
    SELECT count(*) FROM (
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n
    );
END
"""


@pytest.fixture
def server(installation, settings, django_db_blocker):
    """The test's ORM shares the server's database. Only the server's sweep takes steps."""
    settings.CELERY_TASK_ALWAYS_EAGER = False
    installation.env["SWEEP_SECONDS"] = "0.3"
    server = installation.serve()
    with using_database(
        django_db_blocker,
        ENGINE="django.db.backends.sqlite3",
        NAME=str(installation.data / DATABASE_FILE),
        OPTIONS={"transaction_mode": "IMMEDIATE", "timeout": PATIENCE},
    ):
        yield server


def execute(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)


def test_it_is_killed_in_mid_step(server, installation):
    calm, war = undisturbed_record(), War()
    before, journal = war.record(), installation.data / f"{DATABASE_FILE}-wal"
    execute("CREATE TABLE ballast (bytes BLOB)")
    execute(STALL)
    war.end_orders()
    wait_until(lambda: journal.stat().st_size > BALLAST * 0.8, PATIENCE, "the step to stall")
    server.kill()
    connection.close()
    assert war.record() == before

    execute("DROP TRIGGER stall")
    server.start()
    war.play()
    assert war.record() == calm


def test_after_two_hours_down_across_a_deadline_players_have_two_hours_more(server):
    war, hour = War(), timedelta(hours=1)
    wait_until(Heartbeat.objects.exists, PATIENCE)
    server.kill()
    killed_at = timezone.now()
    Heartbeat.objects.update(at=killed_at - 2 * hour, served_at=killed_at - 2 * hour)
    Turn.objects.update(orders_due=killed_at - hour)
    Campaign.objects.update(due_at=killed_at - hour)

    server.start()
    wait_until(lambda: war.campaign.due_at > timezone.now(), PATIENCE, "the first sweep")
    turn = war.campaign.turn
    assert (turn.number, turn.phase) == (1, "orders")
    assert turn.orders_due >= killed_at + 2 * hour
    user = war.player.user
    user.password = PBKDF2PasswordHasher().encode("password", "salt", iterations=1)
    user.save()
    visitor = Visitor(server.url)
    visitor.sign_in(user.username, "password")
    assert "The site was down, so you have more time" in visitor.open("/inbox/").text
    war.play(until_turn=2)
