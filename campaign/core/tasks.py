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
            _grant_graces(now)
        elif outages.clock_went_back(now):
            _after_clock_went_back(now)
        outages.beat(now)
    for find_due_work in registry.sweeps:
        try:
            find_due_work(now)
        except Exception:
            logger.exception("%s failed; the other sweeps go on", find_due_work)


def _after_clock_went_back(now: datetime) -> None:
    """Make everything due now, since times that the old clock set may lie far ahead."""
    logger.warning("The clock has been set back")
    cache.clear()
    for campaign_id in Campaign.objects.filter(due_at__gt=now).values_list("pk", flat=True):
        Campaign.objects.filter(pk=campaign_id).update(due_at=now)  # one lock at a time


def _grant_graces(now: datetime) -> None:
    """Locking a campaign grants its grace. Do it before the heartbeat hides the outage."""
    for campaign_id in Campaign.objects.filter(due_at__lte=now).values_list("pk", flat=True):
        try:
            with locked(campaign_id):
                pass
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("Campaign %s got no grace; the others go on", campaign_id)
