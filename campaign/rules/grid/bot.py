"""A plain opponent for demos. It sees only the board, which is open to all."""

from collections import deque
from dataclasses import replace

from campaign.rules.dice import Dice
from campaign.rules.grid.board import Cell, neighbours
from campaign.rules.grid.dice_battle import strength
from campaign.rules.grid.offers import Offer, offers_for
from campaign.rules.grid.orders import Order, check_unit
from campaign.rules.grid.state import Squad, State
from campaign.rules.grid.terms import ACTIONS, Action, Kind, Rank

_WEARY = -3


def bot_orders(state: State, side: str, dice: Dice) -> dict[str, Order]:
    free = (unit for unit in state.units(side) if not check_unit(state, unit))
    return {unit: _order(state, state.squads[unit], dice) for unit in free}


def _order(state: State, squad: Squad, dice: Dice) -> Order:
    offers = {key: offer for key, offer in offers_for(state, squad.id).items() if offer.available}
    order = _turn_action(state, squad, offers, dice)
    options = [key for key in offers if ACTIONS[key].kind == Kind.OPTION]
    if order.cells and options and squad.morale > 0:
        order = replace(order, options=(dice.pick(f"bot.{squad.id}.option", options),))
    if _outmatched(state, squad) and not state.sieges_of(squad.id):
        reactions = (key for key in offers if ACTIONS[key].kind == Kind.REACTION)
        order = replace(order, reaction=next(reactions, None))
    return order


def _turn_action(state: State, squad: Squad, offers: dict[Action, Offer], dice: Dice) -> Order:
    if merge := offers.get(Action.MERGE):
        leaderless = any(not state.squads[unit].rank for unit in (squad.id, *merge.partners))
        if leaderless:
            return Order(Action.MERGE)
    if not squad.rank:
        return Order()
    if siege := offers.get(Action.SIEGE):
        return Order(Action.SIEGE, fort=siege.forts[0])
    route = (
        () if squad.morale <= _WEARY or state.sieges_of(squad.id) else _route(state, squad, dice)
    )
    if not route:
        return Order(Action.REST)
    if len(route) > 2 and squad.morale > 1 and Action.FORCED_MARCH in offers:
        return Order(Action.FORCED_MARCH, route[:2])
    return Order(Action.MOVE, route[:1])


def _route(state: State, squad: Squad, dice: Dice) -> tuple[Cell, ...]:
    """The shortest way to an enemy or, for a Major, to the foot of a fortification to take."""
    goals = {other.at for other in state.squads.values() if other.side != squad.side}
    if squad.rank == Rank.MAJOR:
        wanted = (fort for fort in state.forts.values() if fort.owner != squad.side)
        goals.update(cell for fort in wanted for cell in neighbours(fort.at))
    lean = dice.roll(f"bot.{squad.id}.way", 4).value
    queue: deque[tuple[Cell, ...]] = deque([(squad.at,)])
    seen = {squad.at}
    while queue:
        route = queue.popleft()
        around = neighbours(route[-1])
        for cell in around[lean:] + around[:lean]:
            if cell not in seen and not state.obstacle(cell, squad.side):
                if cell in goals:
                    return (*route[1:], cell)
                queue.append((*route, cell))
            seen.add(cell)
    return ()


def _outmatched(state: State, squad: Squad) -> bool:
    near = (other for other in state.squads.values() if other.at in neighbours(squad.at))
    threat = sum(strength(other) for other in near if other.side != squad.side)
    return threat > sum(strength(state.squads[key]) for key in state.members(squad.id))
