"""The two steps of a large turn, and of one ten times as large."""

import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import connection

from benchmarks.figures import Figure, at_most, ms, no_more_queries, number
from benchmarks.positions import LARGE, TENFOLD, Size
from benchmarks.reader import Reader
from benchmarks.timing import Watch
from benchmarks.war import War, gather_statistics

STEPS = ("movement", "aftermath")
ROUNDS = 3
LARGE_TURNS_PER_ROUND = 3
FLOORS_PER_TURN = 30


class Subject:
    def __init__(self, size: Size) -> None:
        self.war = War(size)
        self.watches = {step: Watch(f"{step}-{size.provinces}") for step in STEPS}
        self.peaks: dict[str, float] = {}
        self.battles = 0

    def time_turn(self) -> None:
        self.battles = self.war.replay_opening(*(self.watches[step].timing for step in STEPS))

    def weigh_turn(self) -> None:
        self.war.replay_opening(*(partial(self._tracing, step) for step in STEPS))

    @contextmanager
    def _tracing(self, step: str) -> Iterator[None]:
        tracemalloc.start()
        yield
        self.peaks[step] = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()


def measure() -> Iterator[Figure]:
    large, tenfold, floor = Subject(LARGE), Subject(TENFOLD), Watch("floor")
    reader = Reader(large.war.player.user)
    for subject in (large, tenfold):
        subject.time_turn()
    gather_statistics()
    for _round in range(ROUNDS):
        for _turn in range(LARGE_TURNS_PER_ROUND):
            reader.touch_floor(floor, FLOORS_PER_TURN)
            large.time_turn()
        tenfold.time_turn()
    for subject in (large, tenfold):
        subject.weigh_turn()

    yield Figure("Battles in a large turn, and at ten times", "", _battles(large, tenfold), True)
    for step in STEPS:
        seconds = large.watches[step].seconds
        detail = f"{ms(seconds)}; floor {ms(floor.seconds)}"
        yield at_most(f"Large {step} step", seconds / floor.seconds, 300, "floors", detail)
    for step in STEPS:
        yield from _growth(step, large, tenfold)


def _battles(*subjects: Subject) -> str:
    return " and ".join(str(subject.battles) for subject in subjects)


def _growth(step: str, large: Subject, tenfold: Subject) -> Iterator[Figure]:
    one, ten = large.watches[step], tenfold.watches[step]
    # SQLite takes 999 values in a statement, so Django splits a bulk write for it.
    binding = connection.vendor == "postgresql"
    measure = f"Queries of {step}: large, and ten times"
    yield no_more_queries(measure, one.queries, ten.queries, binding)
    name = f"Ten times large, {step}"
    yield at_most(f"{name}: time", ten.seconds / one.seconds, 12, "times", ms(ten.seconds))
    least, most = large.peaks[step], tenfold.peaks[step]
    detail = f"{number(least)} and {number(most)} MB"
    yield at_most(f"{name}: memory", most / least, 12, "times", detail)
