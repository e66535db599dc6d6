"""A campaign on the site, and all that its people do between the steps that are measured."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from datetime import datetime
from itertools import cycle

from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from accounts.models import User
from benchmarks.positions import Size, scenario_of
from campaign.battles.actions import progress
from campaign.core.editing import edited
from campaign.core.knowledge import view_of
from campaign.core.locking import locked
from campaign.core.models import Campaign, Membership, Turn
from campaign.core.rulesets import ruleset_of
from campaign.core.setting_groups import TIME_LIMITS
from campaign.map.world import world_of
from campaign.notifications.models import Mail
from campaign.orders.models import Entry
from campaign.provinces import storage
from campaign.provinces.orders.actions import write_whole_sheet
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.turns.actions import mastering
from campaign.turns.actions.advancing import advance

Around = Callable[[], AbstractContextManager[object]]
Sheets = dict[str, rules.Orders]

SEED = "bench"
MASTERS = 2


class War:
    """A running province war with a new campaign's settings, and mail on. Half read Russian."""

    def __init__(self, size: Size) -> None:
        campaign = Campaign.objects.create(
            name="The Measured War",
            ruleset="provinces",
            schedule=Campaign.Schedule.INTERVAL,
            resolve_when_ready=False,
            publicity=Campaign.Publicity.RESULTS,
            **TIME_LIMITS,
        )
        self.pk, self.url = campaign.pk, campaign.url
        ruleset_of(campaign).load(campaign, scenario_of(size))
        self.master, self.player = _seat_people(campaign, size.players)
        mastering.start(self.master)
        advance(self.pk)
        self.opening = storage.read_state(self.campaign)
        self.opening_orders = self.bots_orders()

    @property
    def campaign(self) -> Campaign:
        return Campaign.objects.select_related("turn").get(pk=self.pk)

    @property
    def turn(self) -> Turn:
        turn = self.campaign.turn
        assert turn is not None
        return turn

    def bots_orders(self) -> Sheets:
        turn = self.turn
        turn.seed = SEED
        world = world_of(turn.campaign)
        views = (codec.load(rules.View, view_of(turn, side)) for side in self.opening.sides)
        return {str(view.side): rules.bot_orders(world, view, turn.dice) for view in views}

    def restore_opening(self) -> None:
        """A master's edit puts back the land, armies and coins. What the sides have seen stays."""
        with locked(self.pk) as campaign:
            memory = storage.read_state(campaign).memory
            storage.write_state(campaign, replace(self.opening, memory=memory))
            edited(campaign)
        advance(self.pk)

    def give_orders(self, sheets: Sheets) -> None:
        with locked(self.pk) as campaign:
            turn = self.turn
            turn.seed = SEED
            turn.save(update_fields=["seed"])
            for side in campaign.sides.all():
                write_whole_sheet(turn, side, sheets[side.key])
                author = campaign.seats.filter(side=side).first()
                Entry.objects.filter(sheet__turn=turn, sheet__side=side).update(author=author)

    def set_deadline(self, moment: datetime) -> None:
        Turn.objects.filter(pk=self.turn.pk).update(orders_due=moment)
        Campaign.objects.filter(pk=self.pk).update(due_at=moment)

    def move(self, around: Around = nullcontext) -> None:
        self.set_deadline(timezone.now())
        self._advance(around)

    def close(self, around: Around = nullcontext) -> None:
        """Dice settle the battles, and the worker closes the turn."""
        with locked(self.pk) as campaign:
            for battle in campaign.battles.open().with_parties():
                progress.settle_by_dice(battle)
            Campaign.objects.filter(pk=self.pk).update(due_at=timezone.now())
        self._advance(around)

    def replay_opening(self, move: Around = nullcontext, close: Around = nullcontext) -> int:
        """Play the first turn's position, orders and dice again. Gives the number of battles."""
        turn = self.set_up_opening()
        self.move(move)
        self.close(close)
        return self.check_played(turn)

    def set_up_opening(self) -> Turn:
        self.restore_opening()
        self.give_orders(self.opening_orders)
        return self.turn

    def check_played(self, turn: Turn) -> int:
        """Check that exactly this turn was played. Gives the number of its battles."""
        battles = turn.battles.count()
        if not battles or self.turn.number != turn.number + 1:
            raise RuntimeError(f"{turn} did not take one step at a time")
        return battles

    def _advance(self, around: Around) -> None:
        cache.clear()  # Days pass between real steps, so each looks for reminders anew.
        with around():
            advance(self.pk)
        Mail.objects.waiting().update(status=Mail.Status.SENT)


def _seat_people(campaign: Campaign, players: int) -> tuple[Membership, Membership]:
    sides = list(campaign.sides.all())
    users = User.objects.bulk_create(
        User(
            username=f"{campaign.key}-{number}",
            email=f"{campaign.key}-{number}@example.org",
            name=f"Player {number}",
            language="ru" if number // len(sides) % 2 else "en",
        )
        for number in range(players + MASTERS)
    )
    seats = Membership.objects.bulk_create(
        [
            *(
                Membership(campaign=campaign, user=user, side=side)
                for user, side in zip(users[:players], cycle(sides))
            ),
            *(
                Membership(campaign=campaign, user=user, role=Membership.Role.MASTER)
                for user in users[players:]
            ),
        ]
    )
    return seats[-1], seats[0]


def gather_statistics() -> None:
    """Run ANALYZE, as PostgreSQL's autovacuum does within a minute of a change."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
