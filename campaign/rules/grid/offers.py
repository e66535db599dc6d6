"""What an order form may offer a unit. Whatever is offered passes `check_order`."""

from dataclasses import dataclass, replace

from campaign.rules.errors import RuleError
from campaign.rules.grid.board import Cell, neighbours
from campaign.rules.grid.orders import (
    Order,
    Refusal,
    check_action,
    check_order,
    check_unit,
    forts_beside,
)
from campaign.rules.grid.state import Squad, State
from campaign.rules.grid.terms import (
    ACTIONS,
    MIN_MORALE,
    OBSTACLE_TEXTS,
    Action,
    Kind,
    Obstacle,
    Rank,
)

_AGGRESSIVE = {Action.ATTACK, Action.SIEGE, Action.PURSUIT, Action.ONSLAUGHT, Action.BREAKTHROUGH}


@dataclass(frozen=True, slots=True)
class Offer:
    """A `refusal` means that the rules forbid it; an `obstacle`, that it could only be in vain."""

    action: Action
    kind: Kind
    morale: int
    needs: Rank | None
    refusal: Refusal | None = None
    obstacle: Obstacle | None = None
    routes: tuple[tuple[Cell, ...], ...] = ()  # each is a value for `Order.cells`
    forts: tuple[str, ...] = ()
    partners: tuple[str, ...] = ()  # the units to merge with
    commanders: tuple[str, ...] = ()  # the squads that could lead after some Merge

    @property
    def available(self) -> bool:
        return not (self.refusal or self.obstacle)

    def lock(self) -> RuleError | None:
        """Why the action is not available, in words."""
        if self.refusal:
            return self.refusal.error()
        return RuleError(OBSTACLE_TEXTS[self.obstacle]) if self.obstacle else None


def offers_for(state: State, unit: str) -> dict[Action, Offer]:
    """Every action of the table, in its order, locked or not."""
    return {action: _offer(state, unit, action) for action in ACTIONS}


def flaw_in(state: State, unit: str, order: Order) -> RuleError | None:
    """Why an order that was given in another position would not be offered in this one."""
    if refusal := check_order(state, unit, order):
        return refusal.error()
    squad = state.squads[unit]
    obstacles = [state.obstacle(cell, squad.side) for cell in order.cells]
    if order.fort is not None:
        obstacles.append(siege_obstacle(state, squad, order.fort))
    parts = (order.action, *order.options, order.reaction)
    obstacles += [_offer(state, unit, part).obstacle for part in parts if part]
    return next((RuleError(OBSTACLE_TEXTS[each]) for each in obstacles if each), None)


def siege_obstacle(state: State, besieger: Squad, fort: str) -> Obstacle | None:
    """G12: what keeps this squad from besieging the fortification, if anything."""
    if besieger.morale == MIN_MORALE:
        return Obstacle.LOW_MORALE
    if state.forts[fort].owner == besieger.side:
        return Obstacle.OWN_FORT
    return Obstacle.ALREADY_BESIEGED if besieger.id in state.forts[fort].sieges else None


def _offer(state: State, unit: str, action: Action) -> Offer:
    terms = ACTIONS[action]
    refusal = check_unit(state, unit) or check_action(state.squads[unit], action)
    offer = Offer(action, terms.kind, terms.morale, terms.needs, refusal)
    if refusal:
        return offer
    squad = state.squads[unit]
    if action in _AGGRESSIVE and squad.morale == MIN_MORALE:
        return replace(offer, obstacle=Obstacle.LOW_MORALE)
    if terms.cells:
        routes = _routes(state, squad, terms.cells)
        return replace(offer, routes=routes, obstacle=None if routes else Obstacle.NO_ROOM)
    if action == Action.SIEGE:
        return _siege(state, squad, offer)
    return _merge(state, squad, offer) if action == Action.MERGE else offer


def _routes(state: State, squad: Squad, length: int) -> tuple[tuple[Cell, ...], ...]:
    # Enemies are not looked at: they may come or go before the squad's time.
    routes: list[tuple[Cell, ...]] = [(squad.at,)]
    for _ in range(length):
        longer = [(*route, cell) for route in routes for cell in neighbours(route[-1])]
        routes = [route for route in longer if not state.obstacle(route[-1], squad.side)]
    return tuple(route[1:] for route in routes)


def _siege(state: State, squad: Squad, offer: Offer) -> Offer:
    obstacles = {fort: siege_obstacle(state, squad, fort) for fort in forts_beside(state, squad)}
    if forts := tuple(fort for fort, obstacle in obstacles.items() if not obstacle):
        return replace(offer, forts=forts)
    return replace(offer, obstacle=next(iter(obstacles.values()), Obstacle.NO_FORT))


def _merge(state: State, squad: Squad, offer: Offer) -> Offer:
    others = (unit for unit in state.units_at(squad.at) if unit != squad.id)
    partners = tuple(unit for unit in others if not state.battle_of(unit))
    if not partners:
        return replace(offer, obstacle=Obstacle.NO_PARTNER)
    own = state.members(squad.id)
    leaders = {key for unit in partners for key in state.seniors(own + state.members(unit))}
    return replace(offer, partners=partners, commanders=tuple(sorted(leaders)))
