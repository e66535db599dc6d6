"""One campaign on turn 100, against a copy of its database taken on turn 2."""

import gc
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from unittest.mock import patch

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.urls import reverse

from benchmarks.figures import Figure, at_most, ms
from benchmarks.positions import MIDDLING
from benchmarks.reader import Reader
from benchmarks.timing import Watch
from benchmarks.war import War, gather_statistics

OLD = 100
# The bots would finish the war, so the opening position comes back this often.
RESTORE_EVERY = 10
TURNS = 21
VISITS = 31
# Paged lists are full on turn 100 and nearly empty on turn 2, so both are cut to this length.
ENTRIES = 2
PAGE_SIZES = (
    "campaign.battles.views.players.PAGE_SIZE",
    "campaign.history.views.replay.PAGE_SIZE",
    "campaign.notifications.views.inbox.PER_PAGE",
)
STEPS = ("movement step", "aftermath step")


def measure() -> Iterator[Figure]:
    war = War(MIDDLING)
    player, master = Reader(war.player.user), Reader(war.master.user)
    pages = {
        "map": (player, war.url("turns:home")),
        "report": (player, war.url("turns:latest_report")),
        "battles": (player, war.url("battles:list")),
        "history": (player, war.url("history:replay")),
        "desk": (master, war.url("turns:desk")),
    }
    lists = {
        "all battles": (player, war.url("battles:list") + "?all"),
        "chronicle": (player, war.url("history:chronicle")),
        "inbox": (player, reverse("notifications:inbox")),
    }
    cut = {f"{name}, {ENTRIES} entries": page for name, page in lists.items()}
    names = (*STEPS, *pages, *cut, *lists)
    war.replay_opening()
    ages = {"young": _copy_of_database(), "old": connections["default"]}
    _grow_old(war)
    watches = {(age, name): Watch(f"{name}-{age}") for age in ages for name in names}

    for database in ages.values():
        with _using(database):
            war.restore_opening()
            gather_statistics()
    _visit(pages | lists, ages, watches)
    with ExitStack() as patches:
        for size in PAGE_SIZES:
            patches.enter_context(patch(size, ENTRIES))
        _visit(cut, ages, watches)
    for turn in range(TURNS):
        _play_side_by_side(war, sorted(ages.items(), reverse=bool(turn % 2)), watches)

    for name in names:
        young, old = watches["young", name], watches["old", name]
        measure = f"Turn {OLD} against turn 2: {name}"
        detail = f"{ms(old.seconds)} and {ms(young.seconds)}"
        yield at_most(measure, old.against(young), None if name in lists else 1.2, "times", detail)


def _visit(
    pages: Mapping[str, tuple[Reader, str]],
    ages: Mapping[str, BaseDatabaseWrapper],
    watches: Mapping[tuple[str, str], Watch],
) -> None:
    for visit in range(VISITS):
        for name, (reader, path) in pages.items():
            for age, database in sorted(ages.items(), reverse=bool(visit % 2)):
                with _using(database):
                    reader.get(path, watches[age, name])


def _play_side_by_side(
    war: War,
    ages: Sequence[tuple[str, BaseDatabaseWrapper]],
    watches: Mapping[tuple[str, str], Watch],
) -> None:
    """Each step is timed at both ages back to back, before the machine's speed can drift."""
    turns = {}
    for age, database in ages:
        with _using(database):
            turns[age] = war.set_up_opening()
    for name, step in zip(STEPS, (war.move, war.close), strict=True):
        for age, database in ages:
            gc.collect()  # Or a full collection falls in step with the turns, on one age only.
            with _using(database):
                step(watches[age, name].timing)
    for age, database in ages:
        with _using(database):
            war.check_played(turns[age])


def _grow_old(war: War) -> None:
    while (number := war.turn.number) < OLD - 1:
        if number % RESTORE_EVERY == 0:
            war.restore_opening()
            gather_statistics()
        war.give_orders(war.bots_orders())
        war.move()
        war.close()
    # So that the latest report and battles are the same at both ages.
    war.replay_opening()


def _copy_of_database() -> BaseDatabaseWrapper:
    original = connections["default"]
    name = original.settings_dict["NAME"]
    copy = original.copy()
    copy.settings_dict["NAME"] = f"{name}_young"
    if original.vendor == "sqlite":
        with closing(sqlite3.connect(f"{name}_young")) as target:
            original.connection.backup(target)
    else:
        with original.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {name}_young TEMPLATE {name}")
    return copy


@contextmanager
def _using(database: BaseDatabaseWrapper) -> Iterator[None]:
    usual, connections["default"] = connections["default"], database
    yield
    connections["default"] = usual
