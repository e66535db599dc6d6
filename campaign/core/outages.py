"""Players lose no turn to a site that was down.

`locking.locked` calls `grant_grace`, so whoever reaches a campaign first after a restart, be it
the sweep, a worker with an old message or a player, finds its deadlines already moved.
"""

from datetime import datetime, timedelta

from django.db.models.functions import Now

from campaign.core import registry
from campaign.core.models import Campaign, Grace, Heartbeat

LONGEST_SILENCE = timedelta(minutes=10)
LONG_ABSENCE = timedelta(days=7)
LONGEST_GRACE = timedelta(hours=12)
SERVING_NOTED_EVERY = timedelta(seconds=20)
# Machines' clocks differ, and a sweep may wait for a lock between reading the time and noting it.
CLOCK_TOLERANCE = timedelta(minutes=1)


def note_serving() -> None:
    Heartbeat.objects.update(served_at=Now())


def has_stopped_serving() -> bool:
    """Whether every web process has stopped, by the database's clock, which they all share."""
    return Heartbeat.objects.filter(served_at__lt=Now() - 3 * SERVING_NOTED_EVERY).exists()


def beat(now: datetime) -> None:
    Heartbeat.objects.filter(at__lt=now - LONG_ABSENCE).update(resumed_at=now)
    Heartbeat.objects.filter(resumed_at__gt=now).update(resumed_at=now)
    if not Heartbeat.objects.update(at=now):
        Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})


def beat_unless_silent(now: datetime) -> bool:
    """Note a sweep if the last was recent. One statement, so no restore can come between."""
    usual = (now - LONGEST_SILENCE, now + CLOCK_TOLERANCE)
    return bool(Heartbeat.objects.filter(at__range=usual).update(at=now))


def clock_went_back(now: datetime) -> bool:
    return Heartbeat.objects.filter(at__gt=now + CLOCK_TOLERANCE).exists()


def down_since(now: datetime) -> datetime | None:
    """The time of the last sweep, if that is long enough ago to count as an outage."""
    silent = Heartbeat.objects.filter(at__lt=now - LONGEST_SILENCE)
    return silent.values_list("at", flat=True).first()


def open_deadlines(campaign: Campaign) -> list[datetime]:
    """Every deadline that `registry.postponers` can move, in order. Call it under the lock."""
    found = []

    def note(deadline: datetime) -> datetime:
        found.append(deadline)
        return deadline

    for move_deadlines in registry.postponers:
        move_deadlines(campaign, note)
    return found


def grant_grace(campaign: Campaign, now: datetime) -> bool:
    """Move the deadlines that fell in an outage, and say if any did. Call it under the lock."""
    due_at = campaign.due_at
    if not campaign.is_running or due_at is None or due_at > now:
        return False
    since = down_since(now)
    if since is None:
        return False
    grace_ends = now + min(now - since, LONGEST_GRACE)
    before = open_deadlines(campaign)
    missed = []

    def postpone(deadline: datetime) -> datetime:
        # One from before the campaign was last woken was seen, or was set by "resolve now".
        if not max(since, due_at) <= deadline <= now:
            return deadline
        missed.append(deadline)
        return grace_ends

    for move_deadlines in registry.postponers:
        move_deadlines(campaign, postpone)
    if missed:
        pairs = zip(before, open_deadlines(campaign), strict=True)
        moves = [[old.isoformat(), new.isoformat()] for old, new in pairs]
        Grace.objects.create(campaign=campaign, granted_at=now, moves=moves)
        campaign.outage_since, campaign.grace_until = since, grace_ends
        campaign.save(update_fields=["outage_since", "grace_until"])
    return bool(missed)
