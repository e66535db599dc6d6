"""Queueing by task name. The database is the to-do list, so a lost message costs seconds."""

import logging

from celery import signature
from django.db import transaction

logger = logging.getLogger(__name__)


def enqueue(task: str, *args: object) -> None:
    """Queue a task once the current transaction commits."""
    transaction.on_commit(lambda: _send(task, args))


def _send(task: str, args: tuple[object, ...]) -> None:
    try:
        signature(task, args=args).apply_async(retry=False)
    except Exception:  # Each broker has errors of its own.
        logger.warning("Could not queue %s%s; the sweep will find it", task, args, exc_info=True)
