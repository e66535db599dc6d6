"""The keys of a grid scenario."""

from typing import Annotated, Literal

from pydantic import Field, Strict, StringConstraints, field_validator, model_validator

from campaign.rules.errors import gettext_noop
from campaign.rules.grid.house_rules import Rules
from campaign.rules.grid.orders import Order
from campaign.rules.grid.reports import GridReport, Losses
from campaign.rules.grid.terms import (
    ACTIONS,
    MAX_MORALE,
    MIN_MORALE,
    SIEGE_TURNS,
    Action,
    Kind,
    Phase,
    Rank,
)
from campaign.rules.house_rules import scenario_keys
from campaign.rules.scenario import Scenario
from campaign.rules.schema import Count, Flag, Id, Invalid, Model, Name, Positive, Text, Whole
from campaign.rules.terrain import Terrain

MAX_SIZE = 100
MAX_PIECES = 1000

CellEntry = tuple[Whole, Whole]
Cells = Annotated[tuple[CellEntry, ...], Field(max_length=MAX_SIZE**2)]
Size = Annotated[int, Strict(), Field(ge=1, le=MAX_SIZE)]


class SideEntry(Model):
    name: Name = ""
    colour: Annotated[str, StringConstraints(max_length=50)] = ""
    emblem: Annotated[str, StringConstraints(max_length=50)] = ""


class FortEntry(Model):
    at: CellEntry
    owner: Id | None = None
    sieges: dict[Id, Annotated[int, Strict(), Field(ge=0, lt=SIEGE_TURNS)]] = {}
    name: Name = ""


class BoardEntry(Model):
    width: Size
    height: Size
    blocked: Cells = ()
    forts: dict[Id, FortEntry] = Field({}, max_length=MAX_PIECES)
    terrain: dict[Terrain, Cells] = {}


class SoldierEntry(Model):
    """A soldier. A bare number is his hits; without them he is unhurt."""

    hits: Whole | None = None
    name: Name = ""

    @model_validator(mode="before")
    @classmethod
    def _from_hits(cls, data: object) -> object:
        return data if isinstance(data, dict) else {"hits": data}


class SquadEntry(Model):
    side: Id
    at: CellEntry
    rank: Rank | None = None
    morale: Annotated[int, Strict(), Field(ge=MIN_MORALE, le=MAX_MORALE)] = 0
    favour: Flag = False
    favoured: Flag = False  # the favour is already counted in `morale`
    standard: Flag = True
    soldiers: Annotated[tuple[SoldierEntry, ...], Field(max_length=MAX_PIECES)] | None = None
    virtual: Count = 0
    army: Id | None = None
    wins: Count = 0
    name: Name = ""
    officer_name: Name = ""
    bearer_name: Name = ""


class CarriedEntry(Model):
    at: CellEntry
    origin: CellEntry
    phases: tuple[Phase, ...] = Field(tuple(Phase), min_length=1)
    turn: Positive = 1


class OrderEntry(Model):
    move: CellEntry | None = None
    attack: CellEntry | None = None
    forced_march: tuple[CellEntry, CellEntry] | None = None
    siege: Id | None = None
    rest: Flag = False
    merge: Flag = False
    split: Flag = False
    commander: Id | None = None
    pursuit: Flag = False
    onslaught: Flag = False
    breakthrough: Flag = False
    reaction: Literal["retreat", "flight"] | None = None

    @model_validator(mode="after")
    def _one_action(self) -> "OrderEntry":
        if len(actions := self._chosen(Kind.TURN)) > 1:
            text = gettext_noop("An order has one turn action, and this has: %(actions)s.")
            raise Invalid(text, actions=", ".join(actions))
        return self

    def _chosen(self, kind: Kind) -> tuple[Action, ...]:
        return tuple(key for key in ACTIONS if ACTIONS[key].kind == kind and getattr(self, key))

    def order(self) -> Order:
        cell = self.move or self.attack
        return Order(
            action=next(iter(self._chosen(Kind.TURN)), None),
            cells=(cell,) if cell else self.forced_march or (),
            fort=self.siege,
            commander=self.commander,
            options=self._chosen(Kind.OPTION),
            reaction=Action(self.reaction) if self.reaction else None,
        )


class LossesEntry(Model):
    officer: Flag = False
    standard: Flag = False
    soldiers: tuple[Whole, ...] | None = None
    virtual: Whole = 0


class ReportEntry(Model):
    winner: Id | None = None
    losses: dict[Id, LossesEntry] = {}

    def report(self) -> GridReport:
        return GridReport(
            self.winner, {key: Losses(**dict(one)) for key, one in self.losses.items()}
        )


class TurnEntry(Model):
    orders: dict[Id, OrderEntry] = {}
    dice: dict[Text, Annotated[int, Strict(), Field(ge=1, le=20)]] = {}
    battles: dict[Id, ReportEntry] = {}
    carry_over: tuple[Id, ...] = ()
    seed: Text | None = None

    @field_validator("dice")
    @classmethod
    def _known_dice(cls, dice: dict[str, int]) -> dict[str, int]:
        for name in dice:
            if not name.startswith("initiative."):
                raise Invalid(gettext_noop("There is no die named “%(name)s”."), name=name)
        return dice


class GridScenario(Scenario):
    rules: Annotated[Rules, scenario_keys(Rules)] = Rules()
    board: BoardEntry
    sides: dict[Id, SideEntry]
    squads: dict[Id, SquadEntry] = Field({}, max_length=MAX_PIECES)
    turn: Positive = 1
    carried: dict[Id, CarriedEntry] = {}
    turns: tuple[TurnEntry, ...] = ()
