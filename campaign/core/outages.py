"""Players lose no turn to a site that was down."""

from datetime import datetime, timedelta

from django.db import transaction

from campaign.core import registry
from campaign.core.locking import locked, touch
from campaign.core.models import Campaign, Heartbeat

LONGEST_SILENCE = timedelta(minutes=10)
LONGEST_GRACE = timedelta(hours=12)


def catch_up(now: datetime) -> None:
    """If the sweeps have been silent, give back time for the deadlines that fell meanwhile."""
    silent = Heartbeat.objects.filter(at__lt=now - LONGEST_SILENCE)
    if not silent.exists():
        return
    with transaction.atomic():
        # Whoever comes second waits here, and then finds nothing to do.
        heartbeat = silent.select_for_update().first()
        if heartbeat is not None:
            _grant_grace(heartbeat.at, now)
            beat(now)


def beat(now: datetime) -> None:
    if not Heartbeat.objects.update(at=now):
        Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})


def _grant_grace(down_since: datetime, now: datetime) -> None:
    grace_ends = now + min(now - down_since, LONGEST_GRACE)

    def postpone(deadline: datetime) -> datetime:
        return grace_ends if down_since < deadline <= now else deadline

    due = Campaign.objects.filter(status=Campaign.Status.RUNNING, due_at__lte=now)
    for campaign_id in due.values_list("pk", flat=True):
        with locked(campaign_id) as campaign:
            for move_deadlines in registry.postponers:
                move_deadlines(campaign, postpone)
            touch(campaign)
