"""Whose Ready a side waits for, where each player gives his own."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.core.queries import built_once
from campaign.core.rulesets import Command, turn_ruleset_of
from campaign.orders.models import Sheet

_PLAYERS = Membership.objects.filter(left_at=None, user__isnull=False).for_naming(
    *("side", "benched_at", "is_benched_by_master", "acted_at", "joined_at"),
    *("user__seen_at", "user__last_login"),
)


@dataclass(frozen=True)
class Member:
    """His `seat` is read only as far as it takes to name him and to tell if he is benched."""

    seat: Membership
    commands: Sequence[Command]
    owes_ready: bool
    is_ready: bool


@dataclass(frozen=True)
class Team:
    """A side's active players in one turn. `is_committed` is a Ready given for them all."""

    members: Sequence[Member] = ()
    is_committed: bool = False

    @cached_property
    def awaited(self) -> list[Membership]:
        if self.is_committed:
            return []
        return [each.seat for each in self.members if each.owes_ready and not each.is_ready]

    @property
    def is_ready(self) -> bool:
        return self.is_committed or (bool(self.members) and not self.awaited)

    @property
    def is_shared(self) -> bool:
        return len(self.members) > 1

    def has_ready_of(self, seat: Membership) -> bool:
        return self.is_committed or any(m.is_ready for m in self.members if m.seat == seat)

    def led_by_others(self, seat: Membership) -> set[str]:
        """Keys of the troops that are a teammate's to order, and not his."""
        led = {each.key for member in self.members for each in member.commands}
        return led - {each.key for m in self.members if m.seat == seat for each in m.commands}


def teams_of(campaign: Campaign, turn: Turn, only: Collection[Side] = ()) -> dict[str, Team]:
    """By the side's key. It is worked out when asked, so a benching takes effect at once."""
    marks = list(_ready_marks(turn.pk, *(side.pk for side in only)))
    committed = {key for key, is_ready, _seat in marks if is_ready}
    teams = {key: Team(is_committed=True) for key in committed}
    if not campaign.own_ready:
        return teams
    pressed = {(key, seat) for key, _is_ready, seat in marks}
    sides = only or list(campaign.sides.all())
    seats, commands = defaultdict(list), defaultdict(list)
    for seat in sorted(_PLAYERS.filter(side__in=sides), key=lambda seat: seat.pk):
        if not seat.is_benched:
            seats[seat.side_id].append(seat)
    for command in turn_ruleset_of(campaign).commands(sides):
        commands[command.side_id].append(command)
    for side in sides:
        troops, players = commands[side.pk], seats[side.pk]
        here = {seat.pk for seat in players}
        # Troops with no active commander are everybody's.
        all_owe = not troops or any(here.isdisjoint(each.leaders) for each in troops)
        members = []
        for seat in players:
            his = [each for each in troops if seat.pk in each.leaders]
            members.append(Member(seat, his, all_owe or bool(his), (side.key, seat.pk) in pressed))
        teams[side.key] = Team(members, side.key in committed)
    return teams


@built_once
def _ready_marks(turn_id: int, *side_ids: int) -> QuerySet[Sheet, tuple[str, bool, int | None]]:
    sheets = Sheet.objects.filter(Q(side__in=side_ids) if side_ids else Q(), turn=turn_id)
    return sheets.values_list("side__key", "is_ready", "ready_seats")


def team_of(campaign: Campaign, sheet: Sheet) -> Team:
    if not campaign.own_ready:
        return Team(is_committed=sheet.is_ready)
    return teams_of(campaign, sheet.turn, [sheet.side]).get(sheet.side.key, Team())
