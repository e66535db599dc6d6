"""One reminder before each deadline, to those who still owe something."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import lru_cache, partial

from django.core.cache import cache
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.core import registry
from campaign.core.models import Campaign, Membership
from campaign.core.registry import Duty
from campaign.notifications.actions.telling import Notice, already_told, post
from campaign.notifications.message import Message, in_every_language
from campaign.notifications.topics import Topic
from campaign.ui.times import when_text

LONGEST_NOTICE = timedelta(hours=24)
# A burst of wakes shares one look at everybody's duties.
BETWEEN_LOOKS = timedelta(seconds=15)


def reminder_time(since: datetime, due: datetime) -> datetime:
    """When to remind: a day before the deadline, or with a third of a short phase left."""
    return due - min(LONGEST_NOTICE, (due - since) / 3)


def remind(campaign: Campaign, now: datetime) -> datetime | None:
    key = f"reminders:{campaign.key}"
    looked_at: datetime | None = cache.get(key)
    if looked_at and looked_at <= now < looked_at + BETWEEN_LOOKS:
        return looked_at + BETWEEN_LOOKS
    cache.set(key, now, BETWEEN_LOOKS.total_seconds())
    timed = [
        (reminder_time(duty.since, duty.due), duty)
        for duty in registry.duties_of(campaign, list(campaign.seats.active()))
        if duty.due and duty.due > now
    ]
    if ripe := [duty for at, duty in timed if at <= now]:
        post(campaign, Topic.REMINDER, list(_reminders(campaign, ripe)))
    return min((at for at, _duty in timed if at > now), default=None)


def _reminders(campaign: Campaign, ripe: Sequence[Duty]) -> Iterator[Notice]:
    told = already_told({duty.seat.pk for duty in ripe}, set(map(_cause, ripe)))
    untold = [duty for duty in ripe if (duty.seat.pk, _cause(duty)) not in told]
    seats = list({duty.seat for duty in untold})

    @lru_cache
    def titles(language: str) -> dict[tuple[Membership, str], str]:
        return {(duty.seat, duty.key): duty.title for duty in registry.duties_of(campaign, seats)}

    def compose(duty: Duty, due: datetime) -> Message:
        title = titles(get_language()).get((duty.seat, duty.key), duty.title)
        return Message(
            subject=_("Reminder. %(duty)s") % {"duty": title},
            lines=(_("The deadline is %(time)s.") % {"time": when_text(due)},),
            url=duty.url,
            action=_("Do it now"),
        )

    for duty in untold:
        if duty.due:
            wordings = in_every_language(partial(compose, duty, duty.due))
            yield Notice(duty.seat, _cause(duty), wordings)


def _cause(duty: Duty) -> str:
    return f"reminder:{duty.key}"
