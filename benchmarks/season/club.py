"""The season's calendar, and what is counted during it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, groupby
from random import Random

import time_machine
from django.core.cache import cache
from django.utils import timezone

from accounts.models import User
from benchmarks.season.games import Game
from benchmarks.season.people import Master, Players
from campaign.battles.models import Battle, Party
from campaign.core.fields import new_key
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.diplomacy.actions import writing
from campaign.friendlies.models import Friendly
from campaign.notifications.actions import sending
from campaign.notifications.models import Mail
from campaign.setup import fingerprints
from campaign.setup.actions import creating, sides, starting
from campaign.setup.actions.editing import Edit
from campaign.turns.actions.advancing import advance

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
MONDAY = datetime(2031, 1, 6, 12, tzinfo=UTC)
TURNS, PLAYERS, VANISHING, LETTERS = 16, 14, 3, 3
MASTER_LEAVES = 5
VISITS_A_DAY = 0.6
GIVEN_UP_AFTER = (TURNS + 10) * WEEK


@dataclass(frozen=True, kw_only=True)
class Tally:
    turns: int
    weeks: float
    has_ended: bool
    # Whether it ended early because one side was left.
    was_won_outright: bool
    acts: int
    mails: int
    battles: int
    drawn_for_vanished: int
    left_to_vanished: int
    played_by_master: int
    longest_without_a_game: int
    longest_open_battle: timedelta


class Season:
    """In an odd seed, those who vanish are a whole side."""

    def __init__(self, game: Game, seed: int, *, master_stays: bool) -> None:
        self.game, self.seed, self.master_stays = game, seed, master_stays
        self.random = Random(seed)
        self.games: dict[int, set[int]] = defaultdict(set)
        self.drawn: dict[int, set[int]] = defaultdict(set)
        self.leaves_in: dict[int, int] = {}
        self.drawn_for_vanished: set[int] = set()

    def play(self) -> Tally:
        with time_machine.travel(MONDAY, tick=False) as self.clock:
            self._found()
            players = Players(self.game, self.random)
            for day in count():
                self._wait_until(MONDAY + day * DAY + timedelta(hours=7))
                if self.campaign.has_ended or day * DAY > GIVEN_UP_AFTER:
                    break
                self._live_a_day(day, players)
            return self._tally()

    def _found(self) -> None:
        self.campaign = campaign = creating.create(_person(), "A season", self.game.start)
        self.master = Master(campaign.seats.get(), self.random)
        while campaign.sides.count() < self.game.sides:
            edit = Edit(self.master.seat, seen=fingerprints.sides(campaign))
            sides.save_sides(edit, [], add=True)
        campaign.refresh_from_db()
        campaign.rules |= self.game.length(TURNS, MONDAY + TURNS * WEEK - DAY)
        campaign.supplied_seed = f"season/{self.seed}"
        campaign.save()
        turns = zip(range(PLAYERS), cycle(campaign.sides.all()))
        self.seats = [campaign.seats.create(user=_person(), side=side) for _, side in turns]
        last_side = [seat for seat in self.seats if seat.side == campaign.sides.last()]
        vanishing = last_side if self.seed % 2 else self.random.sample(self.seats, VANISHING)
        self.leaves_in = {seat.pk: self.random.randint(2, 8) for seat in vanishing}
        starting.start(self.master.seat)

    @property
    def week(self) -> int:
        return (timezone.now() - MONDAY) // WEEK + 1

    def _has_vanished(self, seat: int) -> bool:
        return self.leaves_in.get(seat, self.week + 1) <= self.week

    def _live_a_day(self, day: int, players: Players) -> None:
        present = [seat for seat in self.seats if not self._has_vanished(seat.pk)]
        if day % 7 < LETTERS:
            writer = Membership.objects.get(pk=self.random.choice(present).pk)
            others = self.campaign.sides.exclude(pk=writer.side_id or 0).filter(is_out=False)
            with suppress(Refusal):  # His side may be out of the war.
                writing.write_to_sides(writer, others[:1], "Terms", "Let us talk.")
        coming = [seat for seat in present if self.random.random() < VISITS_A_DAY]
        players.visit(self.random.sample(coming, len(coming)))
        if self.master_stays or self.week < MASTER_LEAVES:
            self.master.visit()
        self._wait_until(timezone.now() + timedelta(hours=1))
        # Only the master's mail is counted, so only his is worth the time to send.
        Mail.objects.waiting().exclude(user=self.master.seat.user).update(status=Mail.Status.SENT)
        sending.queue_due_mail(timezone.now())  # The clock has gone back since the last season.
        sending.send_due()

    def _wait_until(self, end: datetime) -> None:
        """The worker looks only when the campaign is due, as under the sweep."""
        self.campaign.refresh_from_db()
        while self.campaign.due_at and self.campaign.due_at <= end:
            self.clock.move_to(max(self.campaign.due_at, timezone.now()))
            cache.clear()
            advance(self.campaign.pk)
            self.campaign.refresh_from_db()
            self._note_games()
        self.clock.move_to(end)

    def _note_games(self) -> None:
        turn = self.campaign.turn
        offered = self.games[turn.number if turn else self.week]
        for pair in Friendly.objects.live_in(self.campaign).values_list("host", "guest"):
            offered.update(pair)
        parties = Party.objects.filter(battle__in=self.campaign.battles.open())
        fields = ("battle", "battle__kind", "players")
        for battle, kind, seat in parties.exclude(players=None).values_list(*fields):
            offered.add(seat)
            if kind != Battle.FRIENDLY:
                is_new = seat not in self.drawn[battle]
                self.drawn[battle].add(seat)
                if is_new and self._has_vanished(seat):
                    self.drawn_for_vanished.add(battle)

    def _tally(self) -> Tally:
        campaign, master = Campaign.objects.get(pk=self.campaign.pk), self.master.seat
        now = campaign.ended_at or timezone.now()
        turns = campaign.turn.number if campaign.turn else TURNS
        battles = campaign.battles.filter(turn=None, status=Battle.Status.SETTLED)
        spans = [(battle.settled_at or now) - battle.opened_at for battle in battles]
        spans += [now - battle.opened_at for battle in campaign.battles.open()]
        left = campaign.battles.filter(
            pk__in=self.drawn_for_vanished, parties__players__in=self.leaves_in
        )
        return Tally(
            turns=turns,
            weeks=(now - MONDAY) / WEEK,
            has_ended=campaign.has_ended,
            was_won_outright=campaign.sides.filter(is_out=False).count() <= 1,
            acts=len(self.master.acts),
            mails=Mail.objects.filter(user=master.user, status=Mail.Status.SENT).count(),
            battles=len(self.drawn),
            drawn_for_vanished=len(self.drawn_for_vanished),
            left_to_vanished=left.distinct().count(),
            played_by_master=sum(master.pk in seats for seats in self.drawn.values()),
            longest_without_a_game=max(
                self._longest_wait(seat.pk, turns)
                for seat in self.seats
                if seat.pk not in self.leaves_in
            ),
            longest_open_battle=max(spans, default=timedelta()),
        )

    def _longest_wait(self, seat: int, turns: int) -> int:
        runs = groupby(seat in self.games[number] for number in range(1, turns + 1))
        return max((len(list(run)) for has_game, run in runs if not has_game), default=0)


def _person() -> User:
    name = new_key()
    return User.objects.create(username=name, name=name, email=f"{name}@example.org")
