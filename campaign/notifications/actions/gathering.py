"""A master's one mail a day, made of whatever he has neither read nor dealt with."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.reading import as_reader
from campaign.core import registry
from campaign.core.fields import new_key
from campaign.core.models import Membership
from campaign.notifications.models import DAILY_CAUSE, Mail, Notification
from campaign.notifications.rendering import words_of
from campaign.notifications.topics import Topic

DAY = timedelta(days=1)


def gather_due(now: datetime) -> None:
    """Only the courier calls this, so no two tasks gather one person's mail."""
    due = Mail.objects.held().filter(due_at__lte=now)
    for user in User.objects.filter(pk__in=due.values("user")):
        with transaction.atomic(), as_reader(user):
            _gather(user, now)


def _gather(user: User, now: datetime) -> None:
    held = Mail.objects.held().filter(user=user)
    mails = list(held.select_related("campaign", "seat__campaign", "user", "bulletin"))[::-1]
    news = _still_news(mails)
    spent = [mail.pk for mail in mails if mail not in news]
    held.filter(pk__in=spent).update(status=Mail.Status.DROPPED)
    if not news:
        return
    kept = held.filter(pk__in=[mail.pk for mail in news])
    if (time := _time_for(user, news, now)) > now:
        kept.update(due_at=time)
        return
    kept.update(status=Mail.Status.GATHERED)
    Mail.objects.create(
        campaign=news[0].campaign,
        seat=news[0].seat,
        user=user,
        cause=DAILY_CAUSE + new_key(),
        message=_message(news),
    )


def _still_news(mails: Sequence[Mail]) -> list[Mail]:
    unread = Notification.objects.filter(seat__in={mail.seat_id for mail in mails}, read_at=None)
    causes = set(unread.values_list("seat", "cause"))

    @cache
    def on_desk(seat: Membership) -> set[str]:
        urls = {item.url for find in registry.desk_items for item in find(seat)}
        return urls | {seat.campaign.url("turns:desk")} if urls else urls

    return [
        mail
        for mail in mails
        if mail.seat
        and (mail.seat_id, mail.cause) in causes
        and mail.seat.is_master
        and mail.is_wanted()
        # Another master, the players or a time limit may have settled it.
        and (mail.topic != Topic.RULING or words_of(mail)["url"] in on_desk(mail.seat))
    ]


def _time_for(user: User, news: Sequence[Mail], now: datetime) -> datetime:
    """A day after his last such mail. Catching up on the site counts as one."""
    last = Mail.objects.filter(user=user, cause__startswith=DAILY_CAUSE).first()
    if last and last.status == Mail.Status.WAITING:
        return now + timedelta(hours=1)
    seats = {mail.seat for mail in news if mail.seat}
    read_at = Notification.objects.filter(seat__in=seats).aggregate(at=Max("read_at"))["at"]
    visits = [read_at, *(seat.acted_at for seat in seats)]
    # However often he comes, nothing is kept back for more than a day on that account.
    times = [min(visit, news[0].created_at) for visit in visits if visit]
    times += [last.due_at] if last else []
    return min(max(times), now) + DAY if times else now


def _message(news: Sequence[Mail]) -> dict[str, Any]:
    first = news[0]
    if len(news) == 1:
        return words_of(first)
    assert first.campaign is not None
    is_mixed = len({mail.campaign_id for mail in news}) > 1
    subject = ngettext("%(count)s thing to look at", "%(count)s things to look at", len(news))
    return {
        "subject": subject % {"count": len(news)},
        "lines": [],
        "parts": [words_of(m) | {"source": str(m.campaign) if is_mixed else ""} for m in news],
        "url": "/" if is_mixed else first.campaign.url("turns:desk"),
        "action": _("My campaigns") if is_mixed else _("Open the desk"),
    }
