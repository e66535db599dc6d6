"""Who can play when, and where."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import User
from campaign.core.models import Campaign, Membership
from campaign.people.models import Absence, Town

# How far ahead to look for a battle that has no deadline.
OPEN_ENDED = timedelta(days=6)
FURTHEST = timedelta(days=365)


def town_key(name: str) -> str:
    """A key that ignores case, punctuation, ё for е, and a leading "г."."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    return " ".join(re.findall(r"\w+", re.sub(r"^\s*г[.\s]", "", folded)))


def distinct_towns(names: Iterable[str]) -> list[str]:
    """Each town once, in its first spelling."""
    towns: dict[str, str] = {}
    for name in names:
        towns.setdefault(town_key(name), name)
    return [name for key, name in towns.items() if key]


def towns_around(user: User) -> list[str]:
    """His own towns, then those of the people in his campaigns."""
    seats = Membership.objects.active().filter(campaign__in=user.seats.active().values("campaign"))
    others = Town.objects.filter(user__in=seats.values("user")).order_by("name")
    return distinct_towns(town.name for town in [*user.towns.all(), *others])


class Availability:
    """A campaign's members from now until a deadline, read in two queries."""

    def __init__(self, campaign: Campaign, until: datetime | None) -> None:
        self.days = _days(campaign, until)
        members = campaign.seats.active().values("user")
        self._towns: dict[int | None, dict[str, str]] = defaultdict(dict)
        for town in Town.objects.filter(user__in=members):
            self._towns[town.user_id][town_key(town.name)] = town.name
        self._absences: dict[int | None, list[Absence]] = defaultdict(list)
        for absence in Absence.objects.filter(user__in=members, last_day__gte=self.days[0]):
            self._absences[absence.user_id].append(absence)

    def towns(self, seat: Membership) -> list[str]:
        return list(self._towns[seat.user_id].values())

    def absences(self, seat: Membership) -> list[Absence]:
        """The seat's absences that are not over yet."""
        return self._absences[seat.user_id]

    def is_away(self, seat: Membership) -> bool:
        """Whether the seat's holder is away on more than half of the days."""
        absences = self.absences(seat)
        away = {day for a in absences for day in self.days if a.first_day <= day <= a.last_day}
        return 2 * len(away) > len(self.days)

    def shared_towns(self, seat: Membership, others: Iterable[Membership]) -> list[str]:
        theirs = self._town_keys(others)
        return [name for key, name in self._towns[seat.user_id].items() if key in theirs]

    def near(self, seats: Iterable[Membership], others: Iterable[Membership]) -> list[Membership]:
        """The seats that share a town with any of the others."""
        theirs = self._town_keys(others)
        return [seat for seat in seats if not theirs.isdisjoint(self._towns[seat.user_id])]

    def _town_keys(self, seats: Iterable[Membership]) -> set[str]:
        return {key for seat in seats for key in self._towns[seat.user_id]}


def _days(campaign: Campaign, until: datetime | None) -> list[date]:
    zone, now = ZoneInfo(campaign.time_zone), timezone.now()
    if until is None or until < now:
        until = now + OPEN_ENDED
    first, last = now.astimezone(zone).date(), min(until, now + FURTHEST).astimezone(zone).date()
    return [first + timedelta(days=count) for count in range((last - first).days + 1)]
