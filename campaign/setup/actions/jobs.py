"""Slow imports. A job is a row: it is claimed, parsed with no lock held, and applied once."""

import logging
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core.editing import edited
from campaign.core.locking import acting, locked
from campaign.core.models import Membership
from campaign.core.queue import enqueue
from campaign.core.refusals import Refusal, explain
from campaign.rules.errors import RuleError
from campaign.setup import importing, pieces
from campaign.setup.actions import creating, mapping
from campaign.setup.actions.editing import require_setup
from campaign.setup.models import Job

logger = logging.getLogger(__name__)

TASK = "setup.run_job"
# A worker that is silent for this long is taken to have died.
PATIENCE = timedelta(minutes=3)
MOST_ATTEMPTS = 3
KEPT_FOR = timedelta(days=1)


def order_map(
    master: Membership,
    kind: Job.Kind,
    options: Mapping[str, Any],
    upload: bytes = b"",
    consent: str = "",
) -> None:
    """Queue a job that makes a map, in place of any job that the campaign has."""
    with acting(master, as_master=True) as campaign:
        require_setup(campaign)
        if kind != Job.Kind.INSPECT:  # which changes nothing until `answer`
            pieces.lost_with_map(campaign).require(consent)
        Job.objects.filter(campaign=campaign).delete()
        _order(user=master.user, campaign=campaign, kind=kind, options=options, upload=upload)


def order_campaign(user: User, upload: bytes) -> None:
    with transaction.atomic():
        Job.objects.filter(user=user, campaign=None).delete()
        _order(user=user, kind=Job.Kind.CAMPAIGN, upload=upload)


def _order(**fields: Any) -> None:
    job = Job.objects.create(language=translation.get_language(), **fields)
    enqueue(TASK, job.key)


def answer(master: Membership, key: str, options: Mapping[str, Any], consent: str = "") -> None:
    """Go on with an inspected file, now that the master has chosen what to take from it."""
    with acting(master, as_master=True) as campaign:
        asking = Job.objects.filter(campaign=campaign, key=key, status=Job.Status.ASKING)
        fresh = {"error": "", "percent": 0, "attempts": 0, "worked_at": None}
        if not asking.update(
            kind=Job.Kind.SHAPES, status=Job.Status.WORKING, options=options, **fresh
        ):
            raise Refusal(_("This file is no longer waiting. Upload it again."))
        pieces.lost_with_map(campaign, len(options.get("states", ()))).require(consent)
        enqueue(TASK, key)


def dismiss(jobs: QuerySet[Job]) -> None:
    """Delete the jobs. A worker that is still at one of them will find nothing to apply."""
    jobs.defer("upload").delete()


def queue_due_jobs(now: datetime) -> None:
    dismiss(Job.objects.filter(created_at__lt=now - KEPT_FOR))
    for key in _unclaimed(now).values_list("key", flat=True):
        enqueue(TASK, key)


def _unclaimed(now: datetime) -> QuerySet[Job]:
    idle = Q(worked_at=None) | Q(worked_at__lt=now - PATIENCE)
    return Job.objects.filter(idle, status=Job.Status.WORKING)


def run(key: str) -> None:
    now = timezone.now()
    claimed = _unclaimed(now).filter(key=key).update(worked_at=now, attempts=F("attempts") + 1)
    job = Job.objects.filter(key=key).select_related("user").first() if claimed else None
    if job is None:
        return
    with translation.override(job.language):
        try:
            if job.attempts > MOST_ATTEMPTS:
                raise Refusal(_("The import kept being interrupted. Try a smaller file."))
            _work(job)
        except (Refusal, RuleError) as error:
            _fail(job, explain(error))
        except Exception:
            logger.exception("Job %s failed", job)
            _fail(job, _("The import failed on the site's side, and nothing was changed."))


def _work(job: Job) -> None:
    if job.kind == Job.Kind.INSPECT:
        choices = importing.choices_in(bytes(job.upload), _reporter(job), **job.options)
        _still_mine(job).update(status=Job.Status.ASKING, result=choices)
    elif job.campaign_id is None:
        make = creating.read_campaign_file(job.user, bytes(job.upload))
        _reporter(job)(0.7)
        with transaction.atomic():
            if _still_mine(job).update(status=Job.Status.DONE, upload=b""):
                Job.objects.filter(pk=job.pk).update(result={"campaign": make().key})
    else:
        _install(job, job.campaign_id, importing.new_map(job, _reporter(job)))


def _install(job: Job, campaign_id: int, new: mapping.NewMap) -> None:
    if not _still_mine(job).exists():
        return
    result = {"repairs": new.repairs}
    with locked(campaign_id) as campaign:
        if _still_mine(job).update(status=Job.Status.DONE, upload=b"", result=result):
            if not campaign.seats.masters().filter(user=job.user).exists():
                raise Refusal(_("Only a master can do this."))
            mapping.install(campaign, new)
            edited(campaign)


def _fail(job: Job, error: str) -> None:
    if job.kind == Job.Kind.SHAPES:
        # Other choices may work, so the file stays until the master gives it up.
        _still_mine(job).update(status=Job.Status.ASKING, error=error)
    else:
        _still_mine(job).update(status=Job.Status.FAILED, error=error, upload=b"")


def _still_mine(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(key=job.key, status=Job.Status.WORKING, attempts=job.attempts)


def _reporter(job: Job) -> Callable[[float], None]:
    def report(fraction: float) -> None:
        # The last tenth is for storing. SQLite rewrites the whole row, so report in big steps.
        if (percent := int(fraction * 9) * 10) > job.percent:
            job.percent = percent
            _still_mine(job).update(percent=percent, worked_at=timezone.now())

    return report
