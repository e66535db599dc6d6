"""One reminder before each deadline, to those who still owe something."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.reading import as_reader, language_of
from campaign.core import registry
from campaign.core.models import Campaign, Membership
from campaign.core.registry import Duty
from campaign.notifications.actions.telling import Notice, already_told, post
from campaign.notifications.message import Message
from campaign.notifications.topics import Topic
from campaign.ui.times import when_text

LONGEST_NOTICE = timedelta(hours=24)
# A burst of wakes shares one look at everybody's duties.
BETWEEN_LOOKS = timedelta(seconds=15)


def reminder_time(since: datetime, due: datetime) -> datetime:
    """A day before the deadline or, in a short phase, when a third of it is left."""
    return due - min(LONGEST_NOTICE, (due - since) / 3)


def remind(campaign: Campaign, now: datetime) -> datetime | None:
    key = f"reminders:{campaign.key}"
    looked_at: datetime | None = cache.get(key)
    if looked_at and looked_at <= now < looked_at + BETWEEN_LOOKS:
        return looked_at + BETWEEN_LOOKS
    cache.set(key, now, BETWEEN_LOOKS.total_seconds())
    timed = [
        (reminder_time(duty.since, duty.due), duty)
        for duty in _duties(campaign)
        if duty.due and duty.due > now
    ]
    if ripe := [duty for at, duty in timed if at <= now]:
        post(campaign, Topic.REMINDER, list(_reminders(ripe)))
    return min((at for at, _duty in timed if at > now), default=None)


def _duties(campaign: Campaign) -> list[Duty]:
    """Each is titled in the language of the one who owes it."""
    readers: dict[str, list[Membership]] = defaultdict(list)
    for seat in campaign.seats.active():
        if seat.user:
            readers[language_of(seat.user)].append(seat)
    duties = []
    for language, seats in readers.items():
        with translation.override(language):
            duties += registry.duties_of(campaign, seats)
    return duties


def _reminders(duties: Sequence[Duty]) -> Iterator[Notice]:
    told = already_told({duty.seat.pk for duty in duties}, set(map(_cause, duties)))
    for duty in duties:
        if duty.seat.user and duty.due and (duty.seat.pk, _cause(duty)) not in told:
            with as_reader(duty.seat.user):
                message = Message(
                    subject=_("Reminder. %(duty)s") % {"duty": duty.title},
                    lines=(_("The deadline is %(time)s.") % {"time": when_text(duty.due)},),
                    url=duty.url,
                    action=_("Do it now"),
                )
            yield Notice(duty.seat, _cause(duty), message)


def _cause(duty: Duty) -> str:
    return f"reminder:{duty.key}"
