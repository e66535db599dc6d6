"""Emptying the outbox into chats and browsers. No transaction is open while one is spoken to."""

import logging
from datetime import datetime, timedelta
from time import monotonic

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import F
from django.utils import timezone

from campaign.core.queue import enqueue
from campaign.notifications.actions import connecting, couriers
from campaign.notifications.actions.announcing import PAINTERS
from campaign.notifications.actions.telling import POST_TASK
from campaign.notifications.models import Channel, Courier, Mail, MailQuerySet
from campaign.notifications.rendering import as_its_reader, post_of
from campaign.notifications.transports import discord, push, telegram
from campaign.notifications.transports.post import (
    LONGEST_WAIT,
    Away,
    Busy,
    Gone,
    Moved,
    Rejected,
    Silent,
)

logger = logging.getLogger(__name__)

TRANSPORTS = {"telegram": telegram.send, "discord": discord.send, "push": push.send}
PAINTING_SECONDS = 90
# Connecting, sending, and the answer's head and body may each run into the timeout.
EXCHANGES = 4
STALE_AFTER = timedelta(days=3)


def queue_due_posts(now: datetime) -> None:
    # A longer wait than any that is ever set was set by a clock that has since gone back.
    if (stuck := Channel.objects.filter(free_at__gt=now + 2 * LONGEST_WAIT)).exists():
        stuck.update(free_at=now)
    for kind in set(_due(now).order_by().values_list("channel__kind", flat=True).distinct()):
        if couriers.is_free(Courier.Job[kind.upper()], now):
            enqueue(POST_TASK, kind)


def _due(now: datetime) -> MailQuerySet:
    return Mail.objects.due(now).filter(
        channel__in=Channel.objects.working().filter(free_at__lte=now)
    )


def post_due(kind: str) -> None:
    """Post what is due through one service. Running this twice at once posts nothing twice."""
    now = timezone.now()
    if not _due(now).filter(channel__kind=kind).exists():
        return
    seconds = couriers.ROUND_SECONDS + PAINTING_SECONDS + EXCHANGES * settings.CHANNEL_TIMEOUT
    until = now + timedelta(seconds=seconds)
    ours = couriers.hire(Courier.Job[kind.upper()], now, until)
    if ours is None:
        return
    stop_at = monotonic() + couriers.ROUND_SECONDS
    for _ in range(couriers.ROUND_MAILS):
        # Each channel gets its posts in order, and one that keeps failing goes last.
        due = _due(timezone.now()).filter(channel__kind=kind).order_by("channel__failures", "pk")
        mail_id = due.values_list("pk", flat=True).first()
        if mail_id is None or monotonic() > stop_at:
            break
        if (mail := couriers.claim(mail_id, until)) and mail.channel:
            _post(mail, mail.channel)
    couriers.release(ours)
    if _due(timezone.now()).filter(channel__kind=kind).exists():
        enqueue(POST_TASK, kind)


def _post(mail: Mail, channel: Channel) -> None:
    row, channel_row = Mail.objects.filter(pk=mail.pk), Channel.objects.filter(pk=channel.pk)
    try:
        is_sent = mail.is_wanted() and _deliver(mail, channel)
    except Moved as moved:
        channel_row.update(address=moved.address, free_at=timezone.now() + timedelta(seconds=1))
        row.update(due_at=timezone.now())
    except Busy as busy:
        channel_row.update(free_at=timezone.now() + busy.wait)
        row.update(due_at=timezone.now(), error=str(busy))
    except Away as away:
        logger.warning("Could not post to %s, which will wait: %s", channel.kind, away)
        row.update(due_at=timezone.now(), error=str(away))
        _back_off(channel, away)
    except Gone as gone:
        connecting.switch_off(mail, str(gone))
    except Rejected as rejected:
        row.update(status=Mail.Status.FAILED, error=str(rejected))
        channel_row.update(error=str(rejected))  # so that its owner sees why, if they all are
    except DatabaseError:
        raise
    except Exception as error:
        # Such as a map that cannot be drawn. It must not stop the posts behind it.
        logger.exception("Could not write post %s", mail.pk)
        row.update(status=Mail.Status.FAILED, error=type(error).__name__)
    else:
        status = Mail.Status.SENT if is_sent else Mail.Status.DROPPED
        row.update(status=status, due_at=timezone.now(), message=None, error="")
        if is_sent and channel.error:
            channel_row.update(failures=0, error="")


def _deliver(mail: Mail, channel: Channel) -> bool:
    """False if there is nothing to post after all."""
    with as_its_reader(channel):
        picture = None
        if mail.campaign and mail.message and "picture" in mail.message:
            painter, subject = mail.message["picture"]
            picture = PAINTERS[painter](mail.campaign, subject)
            if picture is None:
                return False
        post = post_of(mail, picture)
    TRANSPORTS[channel.kind](channel, post)
    return True


def _back_off(channel: Channel, away: Away) -> None:
    now = timezone.now()
    if isinstance(away, Silent):
        # Every other channel at that host would cost a timeout too, and hold up those at others.
        host = f"{push.origin_of(channel.address)}/" if channel.kind == Channel.Kind.PUSH else ""
        soon = now + couriers.SHORTEST_PAUSE
        beside = Channel.objects.filter(kind=channel.kind, address__startswith=host)
        beside.filter(free_at__lt=soon).update(free_at=soon)
    Channel.objects.filter(pk=channel.pk).update(
        free_at=now + couriers.pause(channel.failures, *couriers.SERVER_PAUSE),
        failures=F("failures") + 1,
        error=str(away),
    )
    stale = Mail.objects.waiting().filter(channel=channel, created_at__lt=now - STALE_AFTER)
    stale.update(status=Mail.Status.FAILED, error=str(away))
