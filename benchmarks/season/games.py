"""What a player does that differs between the rule systems."""

from datetime import datetime
from random import Random
from typing import Any, ClassVar

from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle
from campaign.core.knowledge import view_of
from campaign.core.locking import locked
from campaign.core.models import Campaign, Membership, Turn
from campaign.friendlies.values import Score
from campaign.grid import storage
from campaign.grid.actions import ordering
from campaign.invasions import league
from campaign.invasions.actions import choosing, opening
from campaign.invasions.position import CHOICES, InvasionReport, InvasionStep
from campaign.map.world import world_of
from campaign.orders.actions import set_ready
from campaign.orders.models import Entry
from campaign.provinces.orders.actions import write_whole_sheet
from campaign.rules import codec, grid, invasion, provinces
from campaign.rules.dice import Dice


class Game:
    start: ClassVar[str]
    sides: ClassVar[int] = 4

    def length(self, turns: int, last_day: datetime) -> dict[str, Any]:
        """The house rule that ends the campaign."""
        return {"last_turn": turns}

    def look_around(self, seat: Membership, random: Random) -> None:
        """What a player does unasked."""

    def play(self, seat: Membership, random: Random) -> None:
        """All that a player owes, but for his battles."""
        turn = seat.campaign.turn
        if turn and turn.phase == Turn.Phase.ORDERS and seat.side and not seat.side.is_out:
            if not Entry.objects.filter(sheet__turn=turn, sheet__side=seat.side).exists():
                self.give_orders(seat, turn, Dice(str(random.random())))
            set_ready(seat, turn.key, True)
        _make_choices(seat, random)

    def give_orders(self, seat: Membership, turn: Turn, dice: Dice) -> None:
        raise NotImplementedError


class War(Game):
    start = "provinces"

    def give_orders(self, seat: Membership, turn: Turn, dice: Dice) -> None:
        assert seat.side is not None
        view = codec.load(provinces.View, view_of(turn, seat.side.key))
        with locked(seat.campaign_id) as campaign:
            write_whole_sheet(turn, seat.side, provinces.bot_orders(world_of(campaign), view, dice))
            Entry.objects.filter(sheet__turn=turn, sheet__side=seat.side).update(author=seat)


class Grid(Game):
    start = "grid"

    def give_orders(self, seat: Membership, turn: Turn, dice: Dice) -> None:
        assert seat.side is not None
        state = storage.read_state(seat.campaign)
        for key, order in grid.bot_orders(state, seat.side.key, dice).items():
            ordering.give_order(seat, seat.campaign.squads.get(key=key), order, turn.key, "")


class League(Game):
    start = "invasion"

    def length(self, turns: int, last_day: datetime) -> dict[str, Any]:
        return {"ends_on": last_day.date().isoformat()}

    def look_around(self, seat: Membership, random: Random) -> None:
        campaign, side = seat.campaign, seat.side
        if side and not league.is_invading(campaign, side):
            targets = sorted(target.key for target in league.targets(campaign, side))
            if targets:
                opening.declare(seat, random.choice(targets))


def _make_choices(seat: Membership, random: Random) -> None:
    campaign: Campaign = seat.campaign
    for each in campaign.invasions.filter(step__in=CHOICES):
        if each.role_of(seat) not in each.position.movers:
            continue
        if each.step == InvasionStep.MAP:
            field = random.choice(list(campaign.battlefields.order_by("pk")))
            choosing.pick_map(seat, each, each.step_key, field)
        elif each.step == InvasionStep.COUNTERATTACK:
            choosing.decide_counterattack(seat, each, each.step_key, random.random() < 0.5)
        else:
            choosing.propose_garrisons(seat, each, each.ladder.rules.garrisons)


def report_of(battle: Battle, party: str, random: Random) -> Any:
    """What happened at the table, as this party would report it."""
    if battle.kind == Battle.FRIENDLY:
        return codec.dump(Score(random.choice(["host", "guest", None])))
    reports = kind_of(battle).roll(battle).reports
    if not reports:
        outcome = random.choice([invasion.Outcome.INVADER, invasion.Outcome.DEFENDER])
        return codec.dump(InvasionReport(outcome=outcome, minutes=30))
    return reports[party] if kind_of(battle).in_halves else next(iter(reports.values()))
