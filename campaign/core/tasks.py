import logging

from celery import shared_task
from django.utils import timezone

from campaign.core import outages, registry

logger = logging.getLogger(__name__)


@shared_task(name="core.sweep")
def sweep() -> None:
    now = timezone.now()
    outages.catch_up(now)
    outages.beat(now)
    for find_due_work in registry.sweeps:
        try:
            find_due_work(now)
        except Exception:
            logger.exception("%s failed; the other sweeps go on", find_due_work)
