"""The position of a war, between turns and in the middle of one."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from campaign.rules.events import Events
from campaign.rules.provinces.house_rules import UnitKind
from campaign.rules.provinces.orders import Gift
from campaign.rules.provinces.relations import Pact, Relations
from campaign.rules.provinces.world import World


@dataclass(frozen=True, slots=True)
class Side:
    race: str
    treasury: int = 0


@dataclass(frozen=True, slots=True)
class Regiment:
    """Figures of one unit type.

    `count` includes any scouts who are out. `items` is the cost of its magic items.
    """

    unit: str
    count: int
    items: int = 0


@dataclass(frozen=True, slots=True)
class Army:
    """Regiments that move together, or in a war in points only a number of `points`.

    `side` is a side's key or NEUTRAL. A regiment's key is unique in the whole campaign.
    """

    side: str
    at: str
    regiments: dict[str, Regiment]
    hidden: bool = False
    points: int = 0


@dataclass(frozen=True, slots=True)
class Invasion:
    """An invasion that holds its province closed (I15). Its ladder is kept by the caller."""

    invader: str
    defender: str
    opened: int


class EncounterKind(StrEnum):
    ATTACK = "attack"
    MEETING = "meeting"
    AMBUSH = "ambush"


@dataclass(frozen=True, slots=True)
class Troop:
    """The figures that one regiment brings to a battle. `cost` is one figure's.

    An army in points is a single piece of no `unit`, which costs all of its points.
    """

    army: str
    unit: str
    kind: UnitKind
    cost: int
    count: int
    items: int = 0

    @property
    def value(self) -> int:
        return self.cost * self.count + self.items


@dataclass(frozen=True, slots=True)
class Bonus:
    """A percentage added to a force's points at the table (P53), and where it comes from."""

    source: Literal["fort", "terrain", "support"]
    percent: int
    province: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Battle:
    """A battle that is not yet applied.

    `forces` is by party, then by regiment, as they stood when the battle began on `turn`.

    While an ambush `awaits_commitment`, it holds the ambusher's whole force.

    In a war in points, `table` is each party's points at the table, its `bonuses` included.
    """

    province: str
    turn: int
    kind: EncounterKind
    forces: dict[str, dict[str, Troop]]
    attacker: str | None = None
    ambusher: str | None = None
    awaits_commitment: bool = False
    carried: bool = False
    table: dict[str, int] = field(default_factory=dict)
    bonuses: dict[str, tuple[Bonus, ...]] = field(default_factory=dict)

    @property
    def parties(self) -> tuple[str, ...]:
        return tuple(sorted(self.forces))

    @property
    def values(self) -> dict[str, int]:
        return {
            party: sum(troop.value for troop in self.forces[party].values())
            for party in self.parties
        }

    def opponent(self, party: str) -> str:
        return next(other for other in self.forces if other != party)


@dataclass(frozen=True, slots=True)
class Sighting:
    """A province's owner as last seen."""

    owner: str | None
    turn: int


@dataclass(frozen=True, slots=True)
class ScoutReport:
    """What scouts learnt of a province (P17). `units` is a count by unit type."""

    turn: int
    parties: tuple[str, ...]
    headcount: int | None = None
    units: dict[str, int] | None = None


@dataclass(frozen=True, slots=True)
class Memory:
    """What one side has seen, by province. Only turn steps write it."""

    owners: dict[str, Sighting] = field(default_factory=dict)
    scouted: dict[str, ScoutReport] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class State(Relations):
    """The whole truth. `owners` omits unowned provinces.

    `invasions` and `carried` are by province, and `memory` is by side. Ask `hostile` and
    `allied` how two parties stand.

    `earned` is the score that each side has from games, and `awards` that from the masters (P55).
    """

    world: World
    turn: int = 1
    sides: dict[str, Side]
    owners: dict[str, str] = field(default_factory=dict)
    armies: dict[str, Army] = field(default_factory=dict)
    invasions: dict[str, Invasion] = field(default_factory=dict)
    carried: dict[str, Battle] = field(default_factory=dict)
    memory: dict[str, Memory] = field(default_factory=dict)
    pacts: tuple[Pact, ...] = ()
    earned: dict[str, int] = field(default_factory=dict)
    awards: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Detachment:
    """An army's scouts: how many of each regiment have left `home` for `target`."""

    side: str
    home: str
    target: str
    regiments: dict[str, int]


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnInProgress:
    """A turn after movement. `scouts` and `came_from` are by army, `battles` by province.

    `gifts` are on their way, by giver; their coins are in no treasury.

    After a master's edit, replace `state`: battles keep the forces that they were briefed with,
    and their losses come off whatever the regiments then hold.
    """

    state: State
    scouts: dict[str, Detachment] = field(default_factory=dict)
    came_from: dict[str, str] = field(default_factory=dict)
    battles: dict[str, Battle] = field(default_factory=dict)
    opened_invasions: tuple[str, ...] = ()
    gifts: dict[str, tuple[Gift, ...]] = field(default_factory=dict)
    events: Events = ()


@dataclass(frozen=True, slots=True)
class ClosedTurn:
    """The position as the next turn opens, and what happened after the battles."""

    state: State
    events: Events


def new_key(*parts: object) -> str:
    """A key of 12 characters for a new piece. It is a hash, so the same `parts` give it again."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:12]
