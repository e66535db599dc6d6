"""A person's deadlines and battles, in all his campaigns, as iCalendar."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import starmap

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from accounts.links import absolute
from accounts.models import User
from accounts.reading import as_reader
from campaign.core import registry
from campaign.core.models import Campaign, Membership
from campaign.core.registry import CalendarEntry
from campaign.notifications.actions.choosing import number_events
from campaign.notifications.message import one_line
from campaign.notifications.rendering import site_host

REFRESH = timedelta(hours=1)


def entries_of(user: User) -> list[tuple[Campaign, CalendarEntry]]:
    seats = (
        Membership.objects.active()
        .filter(user=user, campaign__archived_at=None)
        .select_related("campaign__turn")
    )
    entries = [
        (seat.campaign, entry)
        for seat in seats.exclude(campaign__status=Campaign.Status.ENDED)
        for find in registry.calendar_entries
        for entry in find(seat)
    ]
    return sorted(entries, key=lambda pair: pair[1].at)


def feed_of(user: User) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Voevoda//Campaigns//EN")
    calendar.add("version", "2.0")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    with as_reader(user):
        calendar.add("x-wr-calname", _("Voevoda"))
        events = {str(e["uid"]): e for e in starmap(_event, entries_of(user))}
    digests = {uid: sha256(event.to_ical()).hexdigest()[:16] for uid, event in events.items()}
    numbers = number_events(user, digests)
    for uid, event in events.items():
        event.add("sequence", numbers[uid])
        event.add("dtstamp", timezone.now())
        calendar.add_component(event)
    if not events:
        calendar.add_component(_utc())  # RFC 5545 wants at least one component
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    always = TimezoneStandard()
    always.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 - it must be a local time
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


def _event(campaign: Campaign, entry: CalendarEntry) -> Event:
    event = Event()
    event.add("uid", f"{campaign.key}-{entry.key}@{site_host()}")
    event.add("dtstart", entry.at.astimezone(UTC))
    if entry.length:
        event.add("dtend", entry.at.astimezone(UTC) + entry.length)
    event.add("summary", one_line(f"{entry.title} · {campaign.name}"))
    event.add("url", absolute(entry.url))
    event.add("description", absolute(entry.url))  # many calendars do not show the URL
    if entry.place:
        event.add("location", one_line(entry.place))
    return event
