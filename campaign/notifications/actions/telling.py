"""Writing to the inbox and the outbox, in the transaction that holds the cause."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone
from django.utils.translation import get_language

from campaign.core.fields import new_secret
from campaign.core.models import Campaign, Membership
from campaign.core.queue import enqueue
from campaign.notifications.message import Message, Wordings, in_every_language
from campaign.notifications.models import (
    ACCOUNT_CAUSE,
    Bulletin,
    Channel,
    Mail,
    MutedTopic,
    Notification,
)
from campaign.notifications.topics import DAILY_TOPICS, Topic

SEND_TASK = "notifications.send"
POST_TASK = "notifications.post"
# So that what happens at one deadline reaches a master in one mail.
HELD_AT_LEAST = timedelta(minutes=10)


class Notice(NamedTuple):
    seat: Membership
    cause: str
    wordings: Wordings


Addressed = Sequence[tuple[Notice, Bulletin]]


def notify(
    campaign: Campaign,
    seats: Iterable[Membership],
    topic: Topic,
    cause: str,
    compose: Callable[[Membership], Message],
) -> None:
    """Tell these seats, once for each `cause`, in the transaction that holds the cause.

    `compose` runs once in each language, and may use only what his seat may know.
    """
    held = {seat.pk: seat for seat in seats if seat.user and seat.left_at is None}
    told = already_told(held, [cause])
    notices = [
        Notice(seat, cause, in_every_language(partial(compose, seat)))
        for seat in held.values()
        if (seat.pk, cause) not in told
    ]
    post(campaign, topic, notices)


def already_told(seat_ids: Iterable[int], causes: Iterable[str]) -> set[tuple[int, str]]:
    told = Notification.objects.filter(seat__in=list(seat_ids), cause__in=list(causes))
    return set(told.order_by().values_list("seat", "cause"))


def post(campaign: Campaign, topic: Topic, notices: Sequence[Notice]) -> None:
    if campaign.archived_at:
        return
    addressed = list(zip(notices, _store_bulletins(campaign, notices), strict=True))
    inbox = [
        Notification(
            seat_id=seat.pk,
            reader_id=seat.user_id,
            side_id=None if seat.is_master else seat.side_id,
            topic=topic,
            cause=cause,
            bulletin_id=bulletin.pk,
        )
        for (seat, cause, _wordings), bulletin in addressed
    ]
    Notification.objects.bulk_create(inbox, ignore_conflicts=True)
    if campaign.sends_mail:
        _post_to_channels(campaign, topic, addressed)
        if settings.MAIL_ENABLED:
            _mail(campaign, topic, addressed)


def _post_to_channels(campaign: Campaign, topic: Topic, addressed: Addressed) -> None:
    users = {notice.seat.user_id for notice, _bulletin in addressed}
    his: defaultdict[int | None, list[Channel]] = defaultdict(list)
    for channel in Channel.objects.working().filter(user__in=users):
        if topic not in channel.muted:
            his[channel.user_id].append(channel)
    queue_posts(
        Mail(
            campaign_id=campaign.pk,
            seat_id=seat.pk,
            user_id=seat.user_id,
            channel=channel,
            topic=topic,
            cause=cause,
            bulletin_id=bulletin.pk,
        )
        for (seat, cause, _wordings), bulletin in addressed
        for channel in his[seat.user_id]
    )


def queue_posts(posts: Iterable[Mail]) -> None:
    written = Mail.objects.bulk_create(posts, ignore_conflicts=True)
    for kind in sorted({each.channel.kind for each in written if each.channel}):
        enqueue(POST_TASK, kind)


def _mail(campaign: Campaign, topic: Topic, addressed: Addressed) -> None:
    muted = MutedTopic.objects.among([notice.seat.user_id for notice, _ in addressed], topic)
    held = {"status": Mail.Status.HELD, "due_at": timezone.now() + HELD_AT_LEAST}
    _queue(
        Mail(
            campaign_id=campaign.pk,
            seat_id=seat.pk,
            user_id=seat.user_id,
            topic=topic,
            cause=cause,
            bulletin_id=bulletin.pk,
            **(held if _waits_for_daily_mail(seat, topic) else {}),
        )
        for (seat, cause, _wordings), bulletin in addressed
        if seat.user and seat.user.email and seat.user_id not in muted
    )


def _waits_for_daily_mail(seat: Membership, topic: Topic) -> bool:
    """A failure does not wait, nor does what a master is told as a player."""
    is_general = seat.side_id is None and topic in (Topic.CAMPAIGN, Topic.LETTER)
    return seat.is_master and (topic in DAILY_TOPICS or is_general)


def _store_bulletins(campaign: Campaign, notices: Sequence[Notice]) -> list[Bulletin]:
    """One for each notice. Equal notices share theirs, as a side's players share a long report."""
    distinct: dict[Hashable, Bulletin] = {}
    bulletins = []
    for notice in notices:
        words = tuple(tuple(message.values()) for message in notice.wordings.values())
        if words not in distinct:
            distinct[words] = Bulletin(campaign_id=campaign.pk, wordings=notice.wordings)
        bulletins.append(distinct[words])
    Bulletin.objects.bulk_create(distinct.values())
    return bulletins


def send_to_address(
    address: str, cause: str, message: Message, campaign: Campaign | None, language: str
) -> bool:
    """Mail someone who has no seat, once for each `cause`. False if mail is switched off.

    `message` is already in `language`, in which the rest of the mail will be written.
    """
    if not settings.MAIL_ENABLED or (campaign and not campaign.may_send_mail):
        return False
    mail = Mail(
        campaign=campaign, address=address, cause=cause, language=language, message=vars(message)
    )
    _queue([mail])
    return True


def send_account_mail(email: EmailMessage) -> None:
    """Takes each of allauth's mails, which come as finished text."""
    message = {"subject": str(email.subject), "text": str(email.body)}
    cause = ACCOUNT_CAUSE + new_secret()
    _queue(
        Mail(address=to, cause=cause, language=get_language(), message=message) for to in email.to
    )


def _queue(mails: Iterable[Mail]) -> None:
    if Mail.objects.bulk_create(mails, ignore_conflicts=True):
        enqueue(SEND_TASK)
