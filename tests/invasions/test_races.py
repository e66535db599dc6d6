"""On PostgreSQL, where several workers and players really do act at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

from django.db import connection

from campaign.core.locking import wake
from campaign.core.refusals import Refusal
from campaign.invasions.actions import opening
from campaign.notifications.models import Notification
from campaign.turns import tasks
from tests.invasions.play import make_duel, make_league


def at_once(*works):
    start = Barrier(len(works))

    def run(work):
        try:
            connection.ensure_connection()
            start.wait()
            with suppress(Refusal):
                work()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(works)) as pool:
        list(pool.map(run, works))


def test_four_workers_at_once_move_the_tracker_once(postgres_db, monkeypatch):
    monkeypatch.setattr("campaign.core.locking.enqueue", lambda *task: None)
    duel = make_duel()
    duel.report("invader")
    duel.confirm()
    assert duel.ladder.stage == 1

    def deliver():
        wake(duel.campaign)
        tasks.advance(duel.campaign.pk)

    at_once(*[deliver] * 4)

    told = Notification.objects.filter(seat=duel.cast.master, cause__startswith="result:")
    assert (duel.ladder.stage, duel.invasion.results.count(), told.count()) == (2, 1, 1)


def test_two_teammates_at_once_declare_one_invasion(postgres_db):
    cast = make_league()
    cast.campaign.provinces.filter(key="c").update(owner=cast.enemy.side)
    at_once(lambda: opening.declare(cast.player, "c"), lambda: opening.declare(cast.teammate, "d"))
    assert cast.campaign.invasions.count() == 1
