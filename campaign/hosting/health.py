"""Whether each part of the installation works. Anybody may ask, so no error's text is given."""

import logging
import os
import tempfile
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, F, Min
from django.utils import timezone

from campaign.core.models import Heartbeat
from campaign.core.outages import CLOCK_TOLERANCE
from campaign.core.saving import obstacle_behind
from campaign.notifications.models import Mail
from campaign.notifications.trouble import mail_in_trouble

logger = logging.getLogger(__name__)

Finding = dict[str, Any]

SWEEP_SILENCE_SECONDS = 60
MAIL_WAIT_SECONDS = 3600
# A sweep that is this late may be one that cannot write.
SWEEP_LATE_SECONDS = 10
LOCK_WAIT_MILLISECONDS = 3000


def examine() -> Finding:
    database = _attempt(_database)
    vital = {
        "database": database,
        "broker": _attempt(_broker),
        "sweep": _attempt(_sweep) if database["ok"] else {"ok": False},
    }
    # Play goes on without mail, so a backlog does not fail the whole.
    outbox = _attempt(_outbox) if database["ok"] else {"ok": False}
    disk = _attempt(_disk)
    # With PostgreSQL the data folder holds only uploads, and play goes on without them too.
    is_well = all(each["ok"] for each in vital.values()) and (disk["ok"] or not _is_embedded())
    return {"ok": is_well, **vital, "disk": disk, "outbox": outbox}


def _is_embedded() -> bool:
    return connection.vendor == "sqlite"


def _attempt(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except (Error, OSError) as error:
        logger.warning("A health check failed: %s", error)
        obstacle = obstacle_behind(error)
        return {"ok": False, "fault": obstacle.value} if obstacle else {"ok": False}


def _database() -> Finding:
    age = _sweep_age()
    if age is None or age > settings.SWEEP_SECONDS + SWEEP_LATE_SECONDS:
        _try_writing()
    return {"ok": True}


def _try_writing() -> None:
    """Write nothing new, and wait for SQLite's lock no longer than a probe would wait for us."""
    if not _is_embedded():
        Heartbeat.objects.update(at=F("at"))
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MILLISECONDS}")
        try:
            Heartbeat.objects.update(at=F("at"))
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")


def _disk() -> Finding:
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
        os.write(file.fileno(), bytes(4096))
    return {"ok": True}


def _broker() -> Finding:
    if not settings.REDIS_URL:
        return {"ok": True, "kind": "memory"}
    from redis import Redis, RedisError  # It takes megabytes, which an embedded site can spare.

    try:
        with Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
            client.ping()
    except RedisError as error:
        raise ConnectionError(error) from error
    return {"ok": True, "kind": "redis"}


def _sweep_age() -> int | None:
    return _seconds_since(Heartbeat.objects.values_list("at", flat=True).first())


def _sweep() -> Finding:
    age = _sweep_age()
    if age is not None and age < -CLOCK_TOLERANCE.total_seconds():
        return {"ok": False, "seconds_ago": age, "fault": "The clock is behind the last sweep."}
    allowed = max(SWEEP_SILENCE_SECONDS, 3 * settings.SWEEP_SECONDS)
    return {"ok": age is not None and age <= allowed, "seconds_ago": age}


def _outbox() -> Finding:
    waiting = Mail.objects.by_mail().waiting()
    backlog = waiting.aggregate(count=Count("pk"), oldest=Min("created_at"))
    age = _seconds_since(backlog["oldest"]) or 0
    finding = {"ok": age < MAIL_WAIT_SECONDS, "waiting": backlog["count"], "oldest_seconds": age}
    if mail_in_trouble():
        finding |= {"ok": False, "fault": "The mail server is away, or refuses the site's mail."}
    return finding


def _seconds_since(moment: datetime | None) -> int | None:
    return None if moment is None else int((timezone.now() - moment).total_seconds())
