import logging
from datetime import datetime

from celery import shared_task
from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from campaign.core import outages, registry
from campaign.core.locking import locked
from campaign.core.models import Campaign

logger = logging.getLogger(__name__)


@shared_task(name="core.sweep")
def sweep() -> None:
    if outages.has_stopped_serving():
        return  # Nobody can give orders, so to the players this is an outage like any other.
    now = timezone.now()
    if not outages.beat_unless_silent(now):
        if outages.down_since(now):
            _catch_up(now)
        elif outages.clock_went_back(now):
            _start_afresh(now)
        outages.beat(now)
    for find_due_work in registry.sweeps:
        try:
            find_due_work(now)
        except Exception:
            logger.exception("%s failed; the other sweeps go on", find_due_work)


def _start_afresh(now: datetime) -> None:
    """What was put off by a moment under the old clock would wait until that time comes again."""
    logger.warning("The clock has been set back")
    cache.clear()
    for campaign_id in Campaign.objects.filter(due_at__gt=now).values_list("pk", flat=True):
        Campaign.objects.filter(pk=campaign_id).update(due_at=now)  # one lock at a time


def _catch_up(now: datetime) -> None:
    """Taking a campaign's lock grants its grace, which the next heartbeat would forfeit."""
    for campaign_id in Campaign.objects.filter(due_at__lte=now).values_list("pk", flat=True):
        try:
            with locked(campaign_id):
                pass
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Campaign %s got no grace; the others go on", campaign_id)
