"""One task at a time talks to each service, so one that hangs ties up one thread and no more."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from campaign.notifications.models import Courier, Mail

# One round gives its thread back after this much, and queues the next.
ROUND_MAILS = 50
ROUND_SECONDS = 10

# A service that fails is left alone for the shortest pause, and twice as long after each failure.
SHORTEST_PAUSE = timedelta(seconds=15)
SERVER_PAUSE = (SHORTEST_PAUSE, timedelta(minutes=5))


def is_free(job: Courier.Job, now: datetime) -> bool:
    return not Courier.objects.filter(pk=job, free_at__gt=now).exists()


def hire(job: Courier.Job, now: datetime, until: datetime) -> QuerySet[Courier] | None:
    """The courier's row for as long as it is ours, or None if another task has it.

    If this worker dies, its claims run out by themselves.
    """
    Courier.objects.get_or_create(pk=job, defaults={"free_at": now})
    row = Courier.objects.filter(pk=job)
    is_ours = row.filter(free_at__lte=now).update(free_at=until)
    return row.filter(free_at=until) if is_ours else None


def rest(ours: QuerySet[Courier]) -> None:
    """Leave the service in peace after a failure."""
    for failures in ours.values_list("failures", flat=True):
        ours.update(free_at=timezone.now() + pause(failures, *SERVER_PAUSE), failures=failures + 1)


def release(ours: QuerySet[Courier]) -> None:
    ours.update(free_at=timezone.now(), failures=0)


def pause(failures: int, shortest: timedelta, longest: timedelta) -> timedelta:
    return min(shortest * (1 << min(failures, 16)), longest)


def claim(mail_id: int, until: datetime) -> Mail | None:
    row = Mail.objects.filter(pk=mail_id)
    if not row.due(timezone.now()).update(due_at=until, attempts=F("attempts") + 1):
        return None
    return row.select_related("campaign", "seat", "user", "bulletin", "channel").first()
