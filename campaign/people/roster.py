"""A campaign's members, as its pages show them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.core.automation import automated_sides
from campaign.core.models import Campaign, Membership, Side
from campaign.people.availability import Availability
from campaign.people.models import Absence

Role = Membership.Role

QUIET_AFTER = timedelta(days=7)


@dataclass(frozen=True)
class Person:
    seat: Membership
    towns: list[str]
    absences: list[Absence]

    @property
    def is_quiet(self) -> bool:
        """A player of a side in a running campaign, who has not opened the site for a week."""
        seat = self.seat
        if not (seat.user and seat.side and seat.campaign.is_running) or seat.side.is_out:
            return False
        return timezone.now() - seat.last_sign > QUIET_AFTER


@dataclass(frozen=True)
class Team:
    side: Side
    people: list[Person]
    is_automated: bool


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        known = Availability(campaign, None)
        self.people = [
            Person(seat, known.towns(seat), known.absences(seat))
            for seat in campaign.seats.active()
        ]

    def teams(self) -> list[Team]:
        automated = automated_sides(self.campaign)
        return [
            Team(side, self.of_side(side), side.key in automated)
            for side in self.campaign.sides.all()
        ]

    def of_side(self, side: Side | None) -> list[Person]:
        return [person for person in self.people if person.seat.side == side]

    def masters(self) -> list[Person]:
        return [person for person in self.people if person.seat.is_master]

    def playing_masters(self) -> list[Membership]:
        return [person.seat for person in self.masters() if person.seat.side]

    def unsided(self) -> list[Person]:
        return [person for person in self.of_side(None) if person.seat.role == Role.PLAYER]

    def spectators(self) -> list[Person]:
        return [person for person in self.people if person.seat.role == Role.SPECTATOR]

    def empty_seats(self) -> QuerySet[Membership]:
        """The seats that a replacement could take over."""
        # Those of a campaign that was loaded from a file have no holder.
        is_empty = Q(left_at__isnull=False) | Q(user=None)
        left = self.campaign.seats.filter(is_empty, role=Role.PLAYER)
        return left.filter(side__is_out=False).select_related("user", "side")
