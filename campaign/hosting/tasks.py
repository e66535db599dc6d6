from celery import shared_task
from django.utils import timezone

from campaign.hosting import pruning


@shared_task(name=pruning.TASK)
def prune() -> None:
    pruning.prune(timezone.now())
