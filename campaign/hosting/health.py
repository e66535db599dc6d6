"""Whether each part of the installation works. Anybody may ask, so no error's text is given."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Min
from django.utils import timezone
from redis import Redis, RedisError

from campaign.core.models import Heartbeat
from campaign.notifications.models import Mail
from campaign.notifications.trouble import mail_in_trouble

logger = logging.getLogger(__name__)

Finding = dict[str, Any]

SWEEP_SILENCE_SECONDS = 60
MAIL_WAIT_SECONDS = 3600


def examine() -> Finding:
    database = _attempt(_database)
    vital = {
        "database": database,
        "broker": _attempt(_broker),
        "sweep": _attempt(_sweep) if database["ok"] else {"ok": False},
    }
    # Play goes on without mail, so a backlog does not fail the whole.
    outbox = _attempt(_outbox) if database["ok"] else {"ok": False}
    return {"ok": all(finding["ok"] for finding in vital.values()), **vital, "outbox": outbox}


def _attempt(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except (Error, RedisError) as error:
        logger.warning("A health check failed: %s", error)
        return {"ok": False}


def _database() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return {"ok": True}


def _broker() -> Finding:
    if not settings.REDIS_URL:
        return {"ok": True, "kind": "memory"}
    with Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
        client.ping()
    return {"ok": True, "kind": "redis"}


def _sweep() -> Finding:
    age = _seconds_since(Heartbeat.objects.values_list("at", flat=True).first())
    allowed = max(SWEEP_SILENCE_SECONDS, 3 * settings.SWEEP_SECONDS)
    return {"ok": age is not None and age <= allowed, "seconds_ago": age}


def _outbox() -> Finding:
    backlog = Mail.objects.waiting().aggregate(count=Count("pk"), oldest=Min("created_at"))
    age = _seconds_since(backlog["oldest"]) or 0
    finding = {"ok": age < MAIL_WAIT_SECONDS, "waiting": backlog["count"], "oldest_seconds": age}
    if mail_in_trouble():
        finding |= {"ok": False, "fault": "The mail server is away, or refuses the site's mail."}
    return finding


def _seconds_since(moment: datetime | None) -> int | None:
    return None if moment is None else int((timezone.now() - moment).total_seconds())
