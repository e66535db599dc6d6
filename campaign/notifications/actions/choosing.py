"""What a reader does with his inbox, his mail and his calendar."""

from collections.abc import Collection, Iterable, Mapping

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaign.core.fields import new_secret
from campaign.core.models import Membership
from campaign.notifications.models import (
    Bulletin,
    CalendarFeed,
    Channel,
    Mail,
    MutedAddress,
    MutedTopic,
    Notification,
    NotificationQuerySet,
)
from campaign.notifications.topics import Topic


def mark_read(notifications: NotificationQuerySet) -> None:
    notifications.filter(read_at=None).update(read_at=timezone.now())


def dismiss(seats: Iterable[Membership], causes: Iterable[str]) -> None:
    """The matter has been seen or dealt with elsewhere, so the bell need not ring for it."""
    mark_read(Notification.objects.filter(seat__in=seats, cause__in=list(causes)))


def dismiss_desk(master: Membership) -> None:
    """He has the desk before him, so he need not be told what is on it."""
    shown = (Topic.RULING, Topic.RELAY, Topic.MISSED)
    # Looking first spares most visits a write.
    if (unread := master.notifications.filter(topic__in=shown, read_at=None)).exists():
        unread.update(read_at=timezone.now())


@transaction.atomic
def choose_topics(user: User, offered: Collection[str], wanted: Collection[str]) -> None:
    MutedTopic.objects.filter(user=user, topic__in=wanted).delete()
    _mute(user, set(offered) - set(wanted))


def unsubscribe(mail: Mail, *, from_everything: bool = False) -> None:
    """Stop mail like this one to whoever got it."""
    if mail.user is None:
        MutedAddress.objects.get_or_create(address=mail.address.lower())
    else:
        _mute(mail.user, Topic.values if from_everything else mail.topics)


def resubscribe(mail: Mail) -> None:
    if mail.user is None:
        MutedAddress.objects.filter(address=mail.address.lower()).delete()
    else:
        MutedTopic.objects.filter(user=mail.user, topic__in=mail.topics).delete()


def _mute(user: User, topics: Collection[str]) -> None:
    rows = [MutedTopic(user=user, topic=topic) for topic in topics]
    MutedTopic.objects.bulk_create(rows, ignore_conflicts=True)


def issue_feed(user: User) -> None:
    """Give the user a new calendar link. Any earlier one stops working."""
    CalendarFeed.objects.update_or_create(user=user, defaults={"token": new_secret()})


def number_events(user: User, digests: Mapping[str, str]) -> dict[str, int]:
    """Each event's SEQUENCE, by UID. One that is new or changed gets a higher one than any yet."""
    row = CalendarFeed.objects.filter(user=user)
    feed = row.first() or CalendarFeed()  # it may have just been revoked
    if digests != {uid: digest for uid, (digest, _number) in feed.events.items()}:
        with transaction.atomic():
            feed = row.select_for_update().first() or feed
            feed.sequence += 1
            kept = {uid: was for uid, was in feed.events.items() if was[0] == digests.get(uid)}
            feed.events = {uid: [digest, feed.sequence] for uid, digest in digests.items()} | kept
            row.update(sequence=feed.sequence, events=feed.events)
    return {uid: number for uid, (_digest, number) in feed.events.items()}


def revoke_feed(user: User) -> None:
    CalendarFeed.objects.filter(user=user).delete()


def erase(user: User) -> None:
    Notification.objects.filter(reader=user).delete()
    Mail.objects.filter(user=user).delete()
    Channel.objects.filter(user=user).delete()
    Bulletin.objects.filter(notifications=None, mails=None).delete()
    if user.email:
        Mail.objects.filter(address__iexact=user.email).delete()
    MutedTopic.objects.filter(user=user).delete()
    revoke_feed(user)
