"""The position. A *unit* is a lone squad or an army, and goes by its commander's id."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from campaign.rules.grid.board import Board, Cell
from campaign.rules.grid.house_rules import Rules
from campaign.rules.grid.terms import Obstacle, Phase, Rank, seniority


@dataclass(frozen=True, slots=True)
class Side:
    name: str = ""
    colour: str = ""
    emblem: str = ""


@dataclass(frozen=True, slots=True)
class Soldier:
    hits: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class Squad:
    """A squad.

    In an army it carries the army's cell and morale, and `army` is its commander's id.
    """

    id: str
    side: str
    at: Cell
    rank: Rank | None = None
    morale: int = 0
    standard: bool = True
    soldiers: tuple[Soldier, ...] = (Soldier(3),)
    virtual: int = 0
    army: str | None = None
    wins: int = 0  # towards the officer's next rank
    favoured: bool = False
    name: str = ""
    officer_name: str = ""
    bearer_name: str = ""

    @property
    def unit(self) -> str:
        return self.army or self.id

    @property
    def spent(self) -> bool:
        """G1: a standard-bearer alone is no squad."""
        return not (self.rank or self.soldiers or self.virtual)


@dataclass(frozen=True, slots=True)
class Fort:
    at: Cell
    owner: str | None = None
    sieges: Mapping[str, int] = field(default_factory=dict)  # unit: turns completed
    name: str = ""


@dataclass(frozen=True, slots=True)
class Battle:
    """A battle that is not yet settled.

    `origin` is the cell that the attacker came or struck from, and `at` the defenders'.
    """

    attacker: str
    defenders: tuple[str, ...]
    at: Cell
    origin: Cell
    attacking_side: str
    defending_side: str
    squads: tuple[str, ...]
    phases: tuple[Phase, ...]
    turn: int

    @property
    def parties(self) -> tuple[str, str]:
        return self.attacking_side, self.defending_side

    @property
    def skipped(self) -> tuple[Phase, ...]:
        return tuple(phase for phase in Phase if phase not in self.phases)


@dataclass(frozen=True, slots=True)
class State:
    """The whole position.

    `battles` are those still to be settled, by attacker, in the order in which they began.

    Between turns they are the ones carried over.
    """

    board: Board
    sides: Mapping[str, Side]
    squads: Mapping[str, Squad] = field(default_factory=dict)
    forts: Mapping[str, Fort] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    turn: int = 1
    battles: tuple[Battle, ...] = ()

    def units(self, side: str | None = None) -> tuple[str, ...]:
        squads = self.squads.values()
        return tuple(sorted({squad.unit for squad in squads if side in (None, squad.side)}))

    def members(self, unit: str) -> tuple[str, ...]:
        return tuple(sorted(key for key, squad in self.squads.items() if squad.unit == unit))

    def units_at(self, cell: Cell) -> tuple[str, ...]:
        return tuple(sorted({squad.unit for squad in self.squads.values() if squad.at == cell}))

    def enemies_at(self, cell: Cell, side: str) -> tuple[str, ...]:
        return tuple(unit for unit in self.units_at(cell) if self.squads[unit].side != side)

    def fort_at(self, cell: Cell) -> str | None:
        return next((key for key, fort in self.forts.items() if fort.at == cell), None)

    def battle_of(self, squad: str) -> Battle | None:
        return next((battle for battle in self.battles if squad in battle.squads), None)

    def fighters(self, battle: Battle, side: str | None = None) -> tuple[Squad, ...]:
        present = (self.squads[key] for key in battle.squads if key in self.squads)
        return tuple(squad for squad in present if side in (None, squad.side))

    def sieges_of(self, unit: str) -> dict[str, int]:
        forts = sorted(self.forts.items())
        return {key: fort.sieges[unit] for key, fort in forts if unit in fort.sieges}

    def obstacle(self, cell: Cell, side: str) -> Obstacle | None:
        """G3: what keeps a cell from being open to a side."""
        if not self.board.holds(cell):
            return Obstacle.OFF_BOARD
        if cell in self.board.blocked:
            return Obstacle.BLOCKED
        if any(fort.at == cell and fort.owner != side for fort in self.forts.values()):
            return Obstacle.FOREIGN_FORT
        if self.battles and any(map(self.battle_of, self.units_at(cell))):
            return Obstacle.BATTLE_THERE
        return None

    def first_free(self, cells: Iterable[Cell], side: str) -> Cell | None:
        free = (c for c in cells if not self.obstacle(c, side) and not self.enemies_at(c, side))
        return next(free, None)

    def seniors(self, squads: Iterable[str]) -> tuple[str, ...]:
        """G13: those of the highest rank, any of whom may command."""
        levels = {key: seniority(self.squads[key].rank) for key in sorted(squads)}
        highest = max(levels.values(), default=0)
        return tuple(key for key, level in levels.items() if level == highest)

    def with_squads(self, squads: Iterable[Squad]) -> "State":
        return replace(self, squads={**self.squads, **{squad.id: squad for squad in squads}})

    def with_sieges(self, fort: str, sieges: Mapping[str, int]) -> "State":
        return replace(self, forts={**self.forts, fort: replace(self.forts[fort], sieges=sieges)})
