"""The `turns` of a province war's scenario."""

from pydantic import Field, field_validator, model_validator

from campaign.rules import invasion
from campaign.rules.errors import gettext_noop
from campaign.rules.provinces.orders import (
    HOLD,
    Gift,
    Order,
    OrderKind,
    Purchase,
    Recruit,
    Shift,
    Transfer,
)
from campaign.rules.provinces.pacts import Dealings, Denunciation, Signing
from campaign.rules.provinces.relations import PactKind
from campaign.rules.provinces.reports import End, RegimentReport, Result
from campaign.rules.schema import Count, Flag, Id, Invalid, Model, Positive, Text, Whole

WOUNDED = "wounded."


class RecruitEntry(Model):
    side: Id
    at: Id
    army: Id
    regiment: Id | None = None
    unit: Id | None = None
    count: Whole | None = None
    points: Positive | None = None

    def recruit(self) -> Recruit:
        return Recruit(**self.model_dump(exclude={"side", "points"}))

    def purchase(self) -> Purchase:
        return Purchase(**self.model_dump(include={"at", "army", "points"}))


class TransferEntry(Model):
    source: Id = Field(alias="from")
    to: Id
    points: Positive

    def transfer(self) -> Transfer:
        return Transfer(from_army=self.source, army=self.to, points=self.points)


class ShiftEntry(Model):
    regiment: Id
    into: Id
    count: Whole | None = None
    army: Id | None = None

    def shift(self) -> Shift:
        return Shift(**self.model_dump())


class OrderEntry(Model):
    hold: Flag = False
    scout: Id | None = None
    march: Id | None = None
    attack: Id | None = None
    scouts: dict[Id, Whole] = Field(default={}, alias="with")

    @model_validator(mode="after")
    def _one_order(self) -> "OrderEntry":
        if sum(map(bool, (self.hold, self.scout, self.march, self.attack))) > 1:
            raise Invalid(gettext_noop("An army gets only one order."))
        if self.scouts and not self.scout:
            raise Invalid(gettext_noop("Only an order to scout names scouts."))
        return self

    def order(self) -> Order:
        if self.scout:
            return Order(OrderKind.SCOUT, self.scout, dict(self.scouts))
        if self.march:
            return Order(OrderKind.MARCH, self.march)
        return Order(OrderKind.ATTACK, self.attack) if self.attack else HOLD


class RegimentReportEntry(Model):
    fallen: Count = 0
    end: End | None = None
    left: Whole | None = None
    panic: Flag = False

    def report(self) -> RegimentReport:
        end = self.end or (End.FIELD if self.left is None else End.LEFT)
        return RegimentReport(fallen=self.fallen, end=end, left=self.left, panic=self.panic)


class VerdictEntry(Model):
    result: Result
    winner: Id | None = None
    reason: Text = ""


class BattleEntry(Model):
    crossed: Flag = True
    ambush: dict[Id, Count] | None = None
    regiments: dict[Id, RegimentReportEntry] = {}
    verdict: VerdictEntry | None = None
    result: Result | None = None
    winner: Id | None = None
    withdraw: tuple[Id, ...] = ()
    refuge: dict[Id, Id] = {}


class SigningEntry(Model):
    sides: tuple[Id, Id]
    kind: PactKind
    turns: Positive | None = None


class DenunciationEntry(Model):
    side: Id
    partner: Id = Field(alias="with")


class GiftEntry(Model):
    id: Id
    side: Id
    to: Id
    coins: Positive | None = None
    province: Id | None = None

    @model_validator(mode="after")
    def _one_gift(self) -> "GiftEntry":
        if (self.coins is None) == (self.province is None):
            raise Invalid(gettext_noop("A gift is either some coins or one province."))
        return self

    def gift(self) -> Gift:
        return Gift(key=self.id, to=self.to, coins=self.coins or 0, province=self.province)


class TurnEntry(Model):
    sign: tuple[SigningEntry, ...] = ()
    denounce: tuple[DenunciationEntry, ...] = ()
    gifts: tuple[GiftEntry, ...] = ()
    recruit: tuple[RecruitEntry, ...] = ()
    regroup: dict[Id, Id] = {}
    shift: tuple[ShiftEntry, ...] = ()
    transfer: tuple[TransferEntry, ...] = ()
    orders: dict[Id, OrderEntry] = {}
    dice: dict[Text, Count] = {}
    battles: dict[Id, BattleEntry] = {}
    carry: tuple[Id, ...] = ()
    invasions: dict[Id, tuple[invasion.BattleEntry, ...]] = {}

    @field_validator("dice")
    @classmethod
    def _faces(cls, dice: dict[str, int]) -> dict[str, int]:
        for name, value in dice.items():
            if not name.startswith(WOUNDED) and not 1 <= value <= 20:
                raise Invalid(gettext_noop("The die %(name)s must show 1 to 20."), name=name)
        return dice

    def dealings(self) -> Dealings:
        return Dealings(
            signed=tuple(Signing(**dict(entry)) for entry in self.sign),
            denounced=tuple(Denunciation(entry.side, entry.partner) for entry in self.denounce),
        )

    def wounded(self) -> dict[str, int]:
        return {k.removeprefix(WOUNDED): n for k, n in self.dice.items() if k.startswith(WOUNDED)}
