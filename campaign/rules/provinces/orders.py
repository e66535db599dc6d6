"""A side's sheet for one turn (P5, P8)."""

from dataclasses import dataclass, field
from enum import StrEnum


class OrderKind(StrEnum):
    HOLD = "hold"
    SCOUT = "scout"
    MARCH = "march"
    ATTACK = "attack"


@dataclass(frozen=True, slots=True)
class Order:
    """One army's order. `scouts` is how many figures each regiment sends."""

    kind: OrderKind = OrderKind.HOLD
    target: str | None = None
    scouts: dict[str, int] = field(default_factory=dict)


HOLD = Order()


@dataclass(frozen=True, slots=True, kw_only=True)
class Recruit:
    """A purchase. `army` and `regiment` are each the key of an existing piece or of a new one."""

    at: str
    army: str
    regiment: str
    unit: str
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Shift:
    """Figures that leave `regiment` for the regiment `into`: `count` of them, or else all.

    A split founds `into` in `army`, old or new. A merge names no army, since `into` exists.
    """

    regiment: str
    into: str
    count: int | None = None
    army: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Purchase:
    """Points bought for `army`, old or new, in a war in points (P50)."""

    at: str
    army: str
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Transfer:
    """Points that leave `from_army` for `army`, old or new, in a war in points (P50)."""

    from_army: str
    army: str
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Gift:
    """Either `coins` or a `province` for the side `to` (P48). `key` tells like gifts apart."""

    key: str
    to: str
    coins: int = 0
    province: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Orders:
    """One side's orders for a turn.

    `regroup` sends a regiment to an army, old or new. `armies` is each army's order.
    """

    recruits: tuple[Recruit, ...] = ()
    regroup: dict[str, str] = field(default_factory=dict)
    shifts: tuple[Shift, ...] = ()
    armies: dict[str, Order] = field(default_factory=dict)
    gifts: tuple[Gift, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    transfers: tuple[Transfer, ...] = ()
