"""Deleting old rows and backups. docs/hosting.md states how long each thing is kept."""

import shutil
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache

from campaign.core.models import Grace, Heartbeat
from campaign.core.queue import enqueue
from campaign.notifications.actions.pruning import prune_outbox

TASK = "hosting.prune"
EVERY = timedelta(hours=1)
# A long silence may be a clock that has jumped, by which everything looks old.
PAUSE_AFTER_SILENCE = timedelta(days=7)
GRACES_KEPT = timedelta(days=200)
BACKUPS_KEPT = timedelta(days=90)
NEWEST_BACKUPS = 3
DRAFTS_KEPT = timedelta(days=1)


def queue_pruning(now: datetime) -> None:
    if cache.add("pruned", True, EVERY.total_seconds()):
        enqueue(TASK)


def prune(now: datetime) -> None:
    steady = Heartbeat.objects.filter(at__gt=now - EVERY).exclude(
        resumed_at__gt=now - PAUSE_AFTER_SILENCE
    )
    if not steady.exists():
        return
    _prune_backups(now)  # first, as it needs no room on the disk
    prune_outbox(now)
    Session.objects.filter(expire_date__lt=now).delete()
    Grace.objects.filter(granted_at__lt=now - GRACES_KEPT).delete()


def _prune_backups(now: datetime) -> None:
    """Only those that the site made by itself, and what a killed backup has left."""
    folder = settings.DATA_DIR / "backups"
    for label in ("before-upgrade", "before-restore"):
        made = folder.glob(f"{label}-????-??-??-??????*.zip")
        automatic = sorted(
            path for path in made if not path.stem[len(label) :].strip("-0123456789")
        )
        for path in automatic[:-NEWEST_BACKUPS]:
            if path.name < f"{label}-{now - BACKUPS_KEPT:%Y-%m-%d}":
                path.unlink(missing_ok=True)
    for draft in folder.glob(".backup-*"):
        if draft.stat().st_mtime < (now - DRAFTS_KEPT).timestamp():
            shutil.rmtree(draft, ignore_errors=True)
