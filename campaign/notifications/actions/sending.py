"""Emptying the outbox of its mail. No transaction is open while the mail server is spoken to."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from time import monotonic

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models.functions import Least
from django.utils import timezone

from campaign.core.queue import enqueue
from campaign.notifications.actions import couriers
from campaign.notifications.actions.couriers import ROUND_MAILS, ROUND_SECONDS, pause
from campaign.notifications.actions.gathering import DAY, gather_due
from campaign.notifications.actions.telling import SEND_TASK
from campaign.notifications.faults import Fault, describe, fault_of
from campaign.notifications.models import Courier, Mail, MailQuerySet
from campaign.notifications.rendering import render

logger = logging.getLogger(__name__)

# A greeting, TLS, a sign-in, a mail and a farewell may each run into the timeout.
EXCHANGES = 12

MAIL_PAUSE = (timedelta(minutes=1), timedelta(minutes=15))
MOST_ATTEMPTS = 300  # about three days


def queue_due_mail(now: datetime) -> None:
    _release_from_the_future(now)
    if _can_send(now):
        enqueue(SEND_TASK)


def _release_from_the_future(now: datetime) -> None:
    """A wait longer than any that is ever set was set by a clock that has since gone back."""
    chat = timedelta(seconds=EXCHANGES * settings.CHANNEL_TIMEOUT)  # posts claim rows here too
    horizon = now + max(_claim_length(), chat) + MAIL_PAUSE[1]
    # Looking first spares each sweep a write.
    if (courier := Courier.objects.filter(free_at__gt=horizon)).exists():
        courier.update(free_at=now)
    if (mails := Mail.objects.waiting().filter(due_at__gt=horizon)).exists():
        mails.update(due_at=now, created_at=Least("created_at", now))
    if (mails := Mail.objects.held().filter(due_at__gt=horizon + DAY)).exists():
        mails.update(due_at=now, created_at=Least("created_at", now))


def _claim_length() -> timedelta:
    return timedelta(seconds=ROUND_SECONDS + EXCHANGES * settings.EMAIL_TIMEOUT)


def _can_send(now: datetime) -> bool:
    unsent = Mail.objects.waiting() | Mail.objects.held()
    return (
        settings.MAIL_ENABLED
        and unsent.by_mail().filter(due_at__lte=now).exists()
        and couriers.is_free(Courier.Job.MAIL, now)
    )


def send_due() -> None:
    """Send the mail that is due. Running this twice, or on two workers, sends nothing twice."""
    now = timezone.now()
    if not _can_send(now):
        return
    until = now + _claim_length()
    ours = couriers.hire(Courier.Job.MAIL, now, until)
    if ours is None:
        return
    gather_due(now)
    try:
        _send_round(until)
    except OSError as error:
        logger.warning("Could not send mail, which will wait: %s", describe(error))
        Mail.objects.by_mail().due(timezone.now()).update(error=describe(error))
        couriers.rest(ours)
    else:
        couriers.release(ours)
        queue_due_mail(timezone.now())


def _send_round(claim_until: datetime) -> None:
    """Raises OSError when the server, rather than one mail, is at fault."""
    stop_at = monotonic() + ROUND_SECONDS
    due = Mail.objects.by_mail().due(timezone.now()).order_by("due_at", "pk")
    if not due.exists():
        return
    connection = get_connection()
    try:
        connection.open()
        for mail_id in list(due.values_list("pk", flat=True)[:ROUND_MAILS]):
            if mail := couriers.claim(mail_id, claim_until):
                _send(mail, connection)
            if monotonic() > stop_at:
                break
    finally:
        with suppress(OSError):
            connection.close()


def _send(mail: Mail, connection: BaseEmailBackend) -> None:
    row = Mail.objects.filter(pk=mail.pk)
    if not mail.is_wanted():
        row.update(status=Mail.Status.DROPPED, message=None, error="")
        return
    try:
        connection.send_messages([render(mail)])
    except OSError as error:
        fault = fault_of(error)
        _note_failure(mail, error, fault)
        if fault is Fault.SERVER:
            raise
    except DatabaseError:
        raise
    except Exception as error:
        # Such as an address that no header can hold. It must not stop the mail behind it.
        logger.exception("Could not write mail %s", mail.pk)
        _note_failure(mail, error, Fault.LASTING)
    else:
        row.update(status=Mail.Status.SENT, message=None, error="")


def _note_failure(mail: Mail, error: Exception, fault: Fault) -> None:
    # The site's own trouble does not use up a mail's attempts, so it waits as long as it takes.
    attempts = mail.attempts - 1 if fault is Fault.SERVER else mail.attempts
    hopeless = fault is Fault.LASTING or (fault is Fault.PASSING and attempts >= MOST_ATTEMPTS)
    Mail.objects.filter(pk=mail.pk).update(
        status=Mail.Status.FAILED if hopeless else Mail.Status.WAITING,
        due_at=timezone.now() + pause(mail.attempts - 1, *MAIL_PAUSE),
        attempts=attempts,
        error=describe(error),
    )


@transaction.atomic
def retry(mails: MailQuerySet) -> int:
    """Put failed mail back in the queue. What is waiting is tried again by itself."""
    count = mails.filter(status=Mail.Status.FAILED).update(
        status=Mail.Status.WAITING, due_at=timezone.now(), attempts=0
    )
    enqueue(SEND_TASK)
    return count
