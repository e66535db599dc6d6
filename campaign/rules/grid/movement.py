"""The first half of a turn: initiative, actions, reactions and merges (G4–G9, G13)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from campaign.rules.dice import Dice
from campaign.rules.grid import events
from campaign.rules.grid.board import Cell, heading, ways_out
from campaign.rules.grid.chronicle import Chronicle
from campaign.rules.grid.events import AnyEvents, Change, Movement
from campaign.rules.grid.offers import siege_obstacle
from campaign.rules.grid.orders import Order, check_order
from campaign.rules.grid.reports import Losses
from campaign.rules.grid.state import Battle, State
from campaign.rules.grid.terms import ACTIONS, MIN_MORALE, Action, Obstacle, Phase


@dataclass(frozen=True, slots=True)
class TurnInProgress:
    """The position after movement, waiting for its battles' reports."""

    state: State
    initiative: tuple[str, ...]
    places: Mapping[str, int]  # each squad's place in the initiative, its army's if it had one
    refused: tuple[str, ...]
    events: AnyEvents

    @property
    def battles(self) -> dict[str, Battle]:
        """The battles by attacker, in the order in which they began; those carried over first."""
        return {battle.attacker: battle for battle in self.state.battles}


def move(state: State, orders: Mapping[str, Order], dice: Dice) -> TurnInProgress:
    turn = _Turn(state)
    initiative = turn.set_initiative(dice)
    refused = turn.accept(orders)
    # An idle unit uses up a step too, or the numbers would tell who had a secret order.
    for unit in initiative:
        turn.step += 1
        turn.act(unit)
    turn.step += 1
    turn.merge_all()
    return TurnInProgress(turn.state, initiative, turn.places, refused, tuple(turn.events))


class _Turn(Chronicle):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.orders: dict[str, Order] = {}
        self.places: dict[str, int] = {}
        self.gave_way: set[str] = set()  # squads, since Flight may change an army's commander
        self.merging: list[str] = []

    def set_initiative(self, dice: Dice) -> tuple[str, ...]:
        squads = self.state.squads
        rolls = {unit: dice.roll(f"initiative.{unit}") for unit in self.state.units()}
        units = tuple(sorted(rolls, key=lambda u: (-squads[u].morale, -rolls[u].value, u)))
        self.places = {key: units.index(squads[key].unit) for key in sorted(squads)}
        self.record(
            events.InitiativeSet(rule="G5", units=units, rolls=tuple(map(rolls.__getitem__, units)))
        )
        return units

    def accept(self, orders: Mapping[str, Order]) -> tuple[str, ...]:
        for unit, order in sorted(orders.items()):
            squad = self.state.squads.get(unit)
            side = (squad.side,) if squad else ()
            if refusal := check_order(self.state, unit, order):
                self.record(
                    events.OrderRefused(
                        rule="G4",
                        audience=side,
                        squads=(unit,),
                        unit=unit,
                        order=order,
                        refusal=refusal,
                    )
                )
            else:
                self.orders[unit] = order
                squads = self.state.members(unit)
                self.record(
                    events.OrderGiven(
                        rule="G4", audience=side, squads=squads, unit=unit, order=order
                    )
                )
        return tuple(sorted(orders.keys() - self.orders.keys()))

    def act(self, unit: str) -> None:
        order = self.orders.get(unit, Order())
        if not order.action or self.interrupted(unit, order.action, "G5"):
            return
        squads = self.state.members(unit)
        if order.cells:
            self.advance(unit, order.action, order.cells)
        elif order.fort is not None:
            self.besiege(unit, order.fort)
        elif order.action == Action.REST:
            self.record(events.Rested(rule="G2", squads=squads, unit=unit))
            self.pay(unit, Action.REST, "G2")
        elif order.action == Action.SPLIT:
            self.record(events.Parted(rule="G14", squads=squads, unit=unit))
        else:
            self.merging.append(unit)

    def interrupted(self, unit: str, action: Action, rule: str) -> bool:
        if unit not in self.state.squads:
            return True
        obstacle = Obstacle.IN_BATTLE if self.state.battle_of(unit) else None
        if unit in self.gave_way:
            obstacle = Obstacle.GAVE_WAY
        if obstacle:
            self.fail(unit, action, obstacle, rule)
        return obstacle is not None

    def advance(self, unit: str, action: Action, cells: tuple[Cell, ...]) -> None:
        """A Move, an Attack or a Forced march (G6)."""
        squad = self.state.squads[unit]  # as the action began, before any price is paid
        if action == Action.FORCED_MARCH:
            self.pay(unit, action, "G6")
        for cell in cells:
            enemies = self.enemies(unit, cell)
            obstacle = self.state.obstacle(cell, squad.side)
            if enemies and squad.morale == MIN_MORALE:
                obstacle = obstacle or Obstacle.LOW_MORALE
            if not enemies and action == Action.ATTACK:
                obstacle = obstacle or Obstacle.NO_ENEMY
            if obstacle:
                self.fail(unit, action, obstacle, "G6", cell)
                return
            if enemies:
                self.engage(unit, action, cell, enemies)
                return
            self.move(unit, cell, Movement(action), "G6")

    def enemies(self, unit: str, cell: Cell) -> tuple[str, ...]:
        found = self.state.enemies_at(cell, self.state.squads[unit].side)
        return tuple(sorted(found, key=self.places.__getitem__))

    def engage(self, unit: str, action: Action, cell: Cell, enemies: tuple[str, ...]) -> None:
        """G7, G8: the enemies in the cell react, and the unit fights or pursues them."""
        origin = self.state.squads[unit].at
        squads = self.squads_of(unit, *enemies)
        self.record(
            events.Attacked(
                rule="G7", squads=squads, unit=unit, origin=origin, at=cell, enemies=enemies
            )
        )
        refuges = [to for enemy in enemies if (to := self.react(enemy, heading(origin, cell)))]
        if action != Action.ATTACK:
            self.move(unit, cell, Movement(action), "G8")
        if self.enemies(unit, cell):
            self.begin_battle(unit, origin, cell)
        elif Action.PURSUIT in self.orders[unit].options:
            self.pursue(unit, cell, refuges[0])

    def react(self, unit: str, away: Cell) -> Cell | None:
        """Carry out the unit's reaction, and give the cell that it left for, if it did."""
        reaction = self.orders.get(unit, Order()).reaction
        if not reaction or self.interrupted(unit, reaction, "G7"):
            return None
        squad = self.state.squads[unit]
        ways = ways_out(squad.at, away)
        to = self.state.first_free(ways if reaction == Action.FLIGHT else ways[:1], squad.side)
        if to is None:
            self.fail(unit, reaction, Obstacle.NO_ROOM, "G7")
            return None
        self.gave_way.update(self.state.members(unit))
        self.move(unit, to, Movement(reaction), "G7")
        self.pay(unit, reaction, "G7")
        if reaction == Action.FLIGHT:
            self.scatter(unit)
        return to

    def scatter(self, unit: str) -> None:
        for key in self.state.members(unit):
            if dead := _divide_up(self.state.squads[key].virtual, 2):
                self.record(
                    events.LossesTaken(rule="G7", squads=(key,), losses=Losses(virtual=dead))
                )
        self.muster(unit)

    def pursue(self, unit: str, origin: Cell, cell: Cell) -> None:
        self.pay(unit, Action.PURSUIT, "G8")
        obstacle = self.state.obstacle(cell, self.state.squads[unit].side)
        if obstacle or not self.enemies(unit, cell):
            self.fail(unit, Action.PURSUIT, obstacle or Obstacle.NO_ENEMY, "G8", cell)
        else:
            self.move(unit, cell, Movement.PURSUIT, "G8")
            self.begin_battle(unit, origin, cell)

    def begin_battle(self, unit: str, origin: Cell, cell: Cell) -> None:
        """G9: pay for the options that skip phases, and open the battle."""
        chosen = self.orders[unit].options
        skipped = {
            terms.skips: key for key, terms in ACTIONS.items() if key in chosen and terms.skips
        }
        for option in skipped.values():
            self.pay(unit, option, "G9")
        defenders = tuple(sorted(self.enemies(unit, cell)))
        battle = Battle(
            attacker=unit,
            defenders=defenders,
            at=cell,
            origin=origin,
            attacking_side=self.state.squads[unit].side,
            defending_side=self.state.squads[defenders[0]].side,
            squads=self.squads_of(unit, *defenders),
            phases=tuple(phase for phase in Phase if phase not in skipped),
            turn=self.state.turn,
        )
        self.record(events.BattleBegan(rule="G8", squads=battle.squads, battle=battle))

    def besiege(self, unit: str, fort: str) -> None:
        if obstacle := siege_obstacle(self.state, self.state.squads[unit], fort):
            self.fail(unit, Action.SIEGE, obstacle, "G12", self.state.forts[fort].at)
            return
        squads = self.state.members(unit)
        self.record(events.Besieged(rule="G12", squads=squads, unit=unit, fort=fort, turns=0))
        self.pay(unit, Action.SIEGE, "G12")

    def merge_all(self) -> None:
        groups = defaultdict(list)
        for unit in sorted(self.merging):
            if not self.interrupted(unit, Action.MERGE, "G13"):
                groups[self.state.squads[unit].at].append(unit)
        for units in groups.values():
            if len(units) > 1:
                self.merge(tuple(units))
            else:
                self.fail(units[0], Action.MERGE, Obstacle.NO_PARTNER, "G13")

    def merge(self, units: tuple[str, ...]) -> None:
        squads = self.squads_of(*units)
        morale = _divide_up(sum(self.state.squads[key].morale for key in squads), len(squads))
        for unit in units:
            if change := morale - self.state.squads[unit].morale:
                self.change_morale(unit, "G13", Change(Action.MERGE, change))
        seniors = self.state.seniors(squads)
        wishes = {self.orders[unit].commander for unit in units}
        named = [key for key in seniors if key in wishes]
        commander = named[0] if len(named) == 1 else seniors[0]
        self.record(events.Merged(rule="G13", squads=squads, commander=commander, units=units))

    def squads_of(self, *units: str) -> tuple[str, ...]:
        return tuple(sorted(key for unit in units for key in self.state.members(unit)))


def _divide_up(total: int, parts: int) -> int:
    return -(-total // parts)
