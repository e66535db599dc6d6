"""A stopwatch that also counts queries."""

import cProfile
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from django.db import connection

clock = time.process_time if os.environ.get("BENCH_CPU") else time.perf_counter
PROFILES = os.environ.get("BENCH_PROFILE")


def paired_ratio(times: Sequence[float], others: Sequence[float]) -> float:
    """The median ratio of two things timed in turn, which cancels a machine's drifting speed."""
    return median(a / b for a, b in zip(times, others, strict=True))


class Watch:
    """Many timings of one thing. The first only warms the caches, and is left out."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._seconds: list[float] = []
        self._queries: list[int] = []
        self._profile = cProfile.Profile()

    @contextmanager
    def timing(self) -> Iterator[None]:
        self._queries.append(0)
        with connection.execute_wrapper(self._count), self._profiled():
            started = clock()
            yield
            self._seconds.append(clock() - started)

    @property
    def seconds(self) -> float:
        return median(self._seconds[1:])

    def against(self, other: "Watch") -> float:
        return paired_ratio(self._seconds[1:], other._seconds[1:])

    @property
    def queries(self) -> int:
        return max(self._queries[1:])

    def _count(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        self._queries[-1] += 1
        return execute(*arguments)

    @contextmanager
    def _profiled(self) -> Iterator[None]:
        if not (PROFILES and self._seconds):
            yield
            return
        with self._profile:
            yield
        Path(PROFILES).mkdir(parents=True, exist_ok=True)
        self._profile.dump_stats(Path(PROFILES, f"{connection.vendor}-{self.name}.prof"))
