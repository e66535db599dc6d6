"""A real Celery worker and beat, on threads of the web server's process."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService
from kombu.exceptions import OperationalError

from campaign.celery import app

logger = logging.getLogger(__name__)

# Mail, Telegram's posts and its poll, Discord and push may each hang on one. The rest do turns.
WORKER_THREADS = 8
SHUTDOWN_SECONDS = 20


@contextmanager
def embedded_worker() -> Iterator[None]:
    controller: Any = app.WorkController
    worker = controller(
        pool_cls="threads",  # in the solo pool one slow mail would hold up every turn
        concurrency=WORKER_THREADS,
        # Without an event loop, a full prefetch window reopens only every two seconds.
        prefetch_multiplier=0,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    thread = Thread(target=worker.start, name="Worker", daemon=True)
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    thread.start()
    beat.start()
    _sweep_now()
    try:
        yield
    finally:
        beat.service.stop()
        # The flag that Celery's own signal handler sets: running tasks are allowed to finish.
        state: Any = import_module("celery.worker.state")
        state.should_stop = 0
        thread.join(SHUTDOWN_SECONDS)


def _sweep_now() -> None:
    """Queue what is due at once, since the queue in memory was lost with the last process."""
    try:
        app.send_task("core.sweep")
    except OperationalError as error:
        logger.warning("Turns and mail will wait until Redis is back: %s", error)
