"""The sequence of play. Each step runs under the lock, and writes all that it gives or nothing."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from campaign.battles.actions.lapsing import take_up
from campaign.core import schedule
from campaign.core.audiences import store_reports, store_views
from campaign.core.knowledge import progress_of
from campaign.core.locking import touch
from campaign.core.models import Campaign, Step, Turn
from campaign.core.rulesets import ruleset_of, turn_ruleset_of
from campaign.orders.sheets import silent_sides
from campaign.rules import codec
from campaign.turns import news
from campaign.turns.models import MissedTurn


def open_from(campaign: Campaign, number: int, now: datetime) -> Turn:
    """Open a turn that follows no aftermath: the first one, or one after a roll-back."""
    ruleset = turn_ruleset_of(campaign)
    turn = _new_turn(campaign, number, now)
    state = ruleset.read_state(campaign)
    after = codec.dump(state, ruleset.state_type)
    Step.objects.create(turn=turn, kind=Step.Kind.OPEN, after=after)
    store_views(turn, state, None)
    return turn


def resolve_movement(turn: Turn, now: datetime) -> None:
    campaign, ruleset = turn.campaign, turn_ruleset_of(turn.campaign)
    ruleset.give_automated_orders(turn)
    silent = list(campaign.sides.filter(key__in=silent_sides(turn)))
    before, orders = ruleset.read_state(campaign), ruleset.read_orders(turn)

    state, progress, events = ruleset.move(before, orders, turn.dice)

    step = Step.objects.create(
        turn=turn,
        kind=Step.Kind.MOVE,
        before=codec.dump(before, ruleset.state_type),
        given=codec.dump(orders, ruleset.orders_type),
        after=codec.dump(state, ruleset.state_type),
        progress=codec.dump(progress, ruleset.progress_type),
    )
    turn.phase, turn.moved_at = Turn.Phase.BATTLES, now
    is_early = _is_before(now, turn.orders_due)
    turn.battles_due = schedule.battles_deadline(campaign, now, is_early=is_early)
    turn.save()
    ruleset.write_state(campaign, state)
    store_reports(campaign, step, events)
    store_views(turn, state, progress)
    battles = ruleset.open_battles(turn, state, progress)
    take_up(turn, now)
    MissedTurn.objects.bulk_create(MissedTurn(turn=turn, side=side) for side in silent)
    news.tell_movement(turn, battles, silent)
    touch(campaign)


def close_turn(turn: Turn, now: datetime) -> None:
    campaign, ruleset = turn.campaign, turn_ruleset_of(turn.campaign)
    before, progress = ruleset.read_state(campaign), progress_of(turn)
    reports = ruleset.read_reports(turn)

    state, events = ruleset.close(before, progress, reports, turn.dice)

    step = Step.objects.create(
        turn=turn,
        kind=Step.Kind.CLOSE,
        before=codec.dump(before, ruleset.state_type),
        given=codec.dump(reports, ruleset.reports_type),
        after=codec.dump(state, ruleset.state_type),
        progress=codec.dump(progress, ruleset.progress_type),
    )
    turn.phase, turn.closed_at = Turn.Phase.CLOSED, now
    turn.save()
    ruleset.write_state(campaign, state)
    store_reports(campaign, step, events)
    _go_on(turn, state, now)


def _go_on(closed: Turn, state: Any, now: datetime) -> None:
    campaign = closed.campaign
    standing = turn_ruleset_of(campaign).standing(state)
    campaign.sides.update(is_out=False)
    campaign.sides.filter(key__in=standing.out).update(is_out=True)
    if standing.winners is not None:
        store_views(closed, state, None)
        end_campaign(campaign, standing.winners, now)
        return
    turn = _new_turn(campaign, closed.number + 1, now, _is_before(now, closed.battles_due))
    store_views(turn, state, None)
    news.tell_new_turn(turn, closed)


def _is_before(now: datetime, deadline: datetime | None) -> bool:
    return deadline is not None and now < deadline


def _new_turn(campaign: Campaign, number: int, now: datetime, is_early: bool = False) -> Turn:
    turn = campaign.turn = Turn.objects.create(
        campaign=campaign,
        number=number,
        seed=campaign.new_seed(str(number)),
        opened_at=now,
        orders_due=schedule.orders_deadline(campaign, now, is_early=is_early),
    )
    campaign.save(update_fields=["turn"])
    turn_ruleset_of(campaign).after_turn_opens(turn)
    touch(campaign)
    return turn


def end_campaign(campaign: Campaign, winners: Collection[str], now: datetime) -> None:
    campaign.status, campaign.ended_at = Campaign.Status.ENDED, now
    campaign.save(update_fields=["status", "ended_at"])
    campaign.sides.filter(key__in=winners).update(has_won=True)
    campaign.battles.open().cancel()
    ruleset_of(campaign).after_end(campaign)
    news.tell_end(campaign)
    touch(campaign)
