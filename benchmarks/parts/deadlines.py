"""From a deadline to a resolved turn, with nothing but the site's own sweep to notice it."""

import sys
from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from benchmarks.figures import Figure, under
from benchmarks.hosting import installation
from benchmarks.positions import DEMO, LARGE
from benchmarks.war import War, gather_statistics
from campaign.core.models import Turn
from campaign.notifications.models import Mail
from tests.support.programs import wait_until

AT_ONCE = 100
ALONE = 3
# As in deploy/compose.yaml.
WORKER = ["worker", "--concurrency=4", "--without-gossip", "--without-mingle", "--loglevel=INFO"]


def measure() -> Iterator[Figure]:
    alone, crowd = [War(LARGE) for _ in range(ALONE)], [War(DEMO) for _ in range(AT_ONCE)]
    for war in (*alone, *crowd):
        war.give_orders(war.opening_orders)
    Mail.objects.update(status=Mail.Status.SENT)
    gather_statistics()
    with installation() as site:
        if settings.REDIS_URL:
            celery = [sys.executable, "-m", "celery", "--app=campaign.celery"]
            site.start([*celery, *WORKER], " ready.", LOG_LEVEL="INFO")
            site.beat()
        else:
            site.serve()
        slowest = max(_seconds_to_resolve([war]) for war in alone)
        yield under(f"Deadline to resolved large turn, worst of {ALONE}", slowest, 10, "s")
        yield under(
            f"{AT_ONCE} demo-sized campaigns due at once", _seconds_to_resolve(crowd), 60, "s"
        )


def _seconds_to_resolve(wars: Sequence[War]) -> float:
    waiting = Turn.objects.filter(pk__in=[war.turn.pk for war in wars], phase=Turn.Phase.ORDERS)
    deadline = timezone.now() + timedelta(seconds=0.02 * len(wars))
    with transaction.atomic():
        for war in wars:
            war.set_deadline(deadline)
    wait_until(lambda: not waiting.exists(), seconds=600, what="the turns to be resolved")
    return (timezone.now() - deadline).total_seconds()
