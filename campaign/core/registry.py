"""What the apps offer each other without importing upwards. Each fills these in `ready()`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from accounts.models import User
from campaign.core.models import Campaign, Membership, Turn


@dataclass(frozen=True)
class Panel:
    """A piece of a page, which `{% panel %}` draws with only this context and the request."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Duty:
    """Something that a person owes. Its `key` outlives an extension, so he is reminded once."""

    seat: Membership
    key: str
    title: str
    url: str
    icon: str
    since: datetime
    due: datetime | None


@dataclass(frozen=True, kw_only=True)
class DeskItem:
    """Something that waits for a master, with the buttons that deal with it on the spot."""

    title: str
    url: str
    icon: str
    detail: str = ""
    actions: Panel | None = None


@dataclass(frozen=True, kw_only=True)
class CalendarEntry:
    key: str
    title: str
    url: str
    at: datetime
    place: str = ""


@dataclass(frozen=True, kw_only=True)
class Link:
    label: str
    url: str
    icon: str
    order: int
    count: int = 0


Postpone = Callable[[datetime], datetime]

# Under the lock, when a running campaign is due: do what is due, and say when to look again.
chores: list[Callable[[Campaign, datetime], datetime | None]] = []
# The same, for chores that must see what all the others have done.
last_chores: list[Callable[[Campaign, datetime], datetime | None]] = []
# Every few seconds, outside any transaction: queue whatever is due.
sweeps: list[Callable[[datetime], None]] = []
# Under the lock, after a pause or an outage: pass each open deadline through the function.
postponers: list[Callable[[Campaign, Postpone], None]] = []
# Under the lock, when an outage that began at the first time has moved deadlines to the second.
after_outage: list[Callable[[Campaign, datetime, datetime], None]] = []
# Under the lock, after a master has edited the true state.
after_edit: list[Callable[[Campaign], None]] = []
# Under the lock, when a seat is new, has changed sides, has become a spectator's or is left.
after_move: list[Callable[[Membership], None]] = []
# Under the lock, when a seat has passed to another person.
after_takeover: list[Callable[[Membership], None]] = []
# Under the lock, when the views of a turn's present phase have been stored, by audience.
after_views: list[Callable[[Turn, Mapping[str, Any]], None]] = []
# Under the lock, when a turn has opened.
after_turn_opens: list[Callable[[Turn], None]] = []
# Under the lock, when a campaign has ended.
after_end: list[Callable[[Campaign], None]] = []
# Under the lock, when this turn and all later ones are about to be superseded by a roll-back.
before_roll_back: list[Callable[[Turn], None]] = []

# What these seats owe, in a number of queries that does not grow with them.
duties: list[Callable[[Campaign, Sequence[Membership]], Iterable[Duty]]] = []
desk_items: list[Callable[[Membership], Iterable[DeskItem]]] = []
# The campaign's navigation, and the tools on the masters' desk.
links: list[Callable[[Membership], Iterable[Link]]] = []
desk_tools: list[Callable[[Membership], Iterable[Link]]] = []
# Extra pieces for the campaign's home, and for the list of a person's campaigns.
home_panels: list[Callable[[Membership], Iterable[Panel]]] = []
lobby_panels: list[Callable[[User], Iterable[Panel]]] = []
calendar_entries: list[Callable[[Membership], Iterable[CalendarEntry]]] = []
# Named sections of a person's data export, and what erases them when he deletes his account.
personal_data: list[Callable[[User], Mapping[str, Any]]] = []
erasers: list[Callable[[User], None]] = []


def seat_moved(seat: Membership) -> None:
    for follow in after_move:
        follow(seat)


def duties_of(campaign: Campaign, seats: Sequence[Membership]) -> list[Duty]:
    """The most urgent first."""
    if not campaign.is_under_way:
        return []
    owed = [duty for find in duties for duty in find(campaign, seats)]
    return sorted(owed, key=lambda duty: (duty.due is None, duty.due or duty.since))


def links_of(
    sources: Iterable[Callable[[Membership], Iterable[Link]]], seat: Membership
) -> list[Link]:
    return sorted((link for find in sources for link in find(seat)), key=lambda link: link.order)
