"""What the apps offer each other without importing upwards. Each fills these in `ready()`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any

from accounts.models import User
from campaign.core.models import Campaign, Membership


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
    length: timedelta | None = None  # a deadline has none
    place: str = ""


class Group(Enum):
    """Links that belong together."""

    # In the navigation they share one place, named after the first, and are tabs within it.
    BATTLES = auto()
    NEWS = auto()
    # On the desk they share a fold. A tool of no group is always in sight.
    SET_UP = auto()
    REPAIR = auto()
    ENDING = auto()


@dataclass(frozen=True, kw_only=True)
class Link:
    label: str
    url: str
    icon: str
    order: int
    count: int = 0
    group: Group | None = None


class SeatChange(Enum):
    MOVED = auto()
    TAKEN_OVER = auto()


Postpone = Callable[[datetime], datetime]

# The only calls that go up the layers. Their functions may run in any order.
# Every few seconds, outside any transaction: queue whatever is due.
sweeps: list[Callable[[datetime], None]] = []
# Under the lock, once a campaign has taken every step that is due. Says when to look again.
watchers: list[Callable[[Campaign, datetime], datetime | None]] = []
# Under the lock, after a pause or an outage: pass each open deadline through the function.
postponers: list[Callable[[Campaign, Postpone], None]] = []
# Under the lock, when a seat is new, has changed sides or role, is left, or is taken over.
seat_followers: list[Callable[[Membership, SeatChange], None]] = []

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
# Each puts into words what older releases logged as raw values.
rewordings: list[Callable[[str], str]] = []


def seat_moved(seat: Membership, change: SeatChange = SeatChange.MOVED) -> None:
    for follow in seat_followers:
        follow(seat, change)


def duties_of(campaign: Campaign, seats: Sequence[Membership]) -> list[Duty]:
    """What these seats owe, the most urgent first."""
    if campaign.archived_at or not campaign.is_under_way:
        return []
    owed = [duty for find in duties for duty in find(campaign, seats)]
    return sorted(owed, key=lambda duty: (duty.due is None, duty.due or duty.since))


def links_of(
    sources: Iterable[Callable[[Membership], Iterable[Link]]], seat: Membership
) -> list[Link]:
    return sorted((link for find in sources for link in find(seat)), key=lambda link: link.order)
