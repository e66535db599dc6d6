from time import monotonic
from typing import Any

from celery.beat import Scheduler
from django.conf import settings


class SteadyScheduler(Scheduler):
    """Queues the sweep by elapsed time. Celery's own scheduler goes by the clock, and so stands
    still for as long as that was set back."""

    next_sweep = float("-inf")

    def tick(self, *args: Any, **kwargs: Any) -> float:
        if monotonic() >= self.next_sweep:
            self.next_sweep = monotonic() + settings.SWEEP_SECONDS
            self.apply_entry(self.schedule["sweep"], producer=self.producer)
        left = max(self.next_sweep - monotonic(), 0)
        return min(left, self.max_interval or left)
