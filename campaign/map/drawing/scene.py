"""What there is to draw. Provinces, sides and armies are named by their keys."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from campaign.core.heraldry import NEUTRAL_COLOUR, NEUTRAL_EMBLEM
from campaign.rules.terrain import Terrain

Point = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Place:
    """A province. `rings` are unclosed and filled even-odd; with none it is drawn as a node."""

    key: str
    name: str
    centre: Point
    rings: Sequence[Sequence[Point]] = ()
    terrain: Terrain = Terrain.PLAINS
    fort: bool = False
    capital: bool = False
    borders: Collection[str] = ()
    sea_routes: Collection[str] = ()


@dataclass(frozen=True, kw_only=True)
class Geography:
    """Sizes suit centres about 100 units apart. A `picture` (a URL) replaces sea and terrain."""

    width: float
    height: float
    provinces: Sequence[Place]
    picture: str = ""


@dataclass(frozen=True, kw_only=True)
class Livery:
    """A side's look. The default is the neutrals'."""

    name: str = ""
    colour: str = NEUTRAL_COLOUR
    emblem: str = NEUTRAL_EMBLEM


class Banner(NamedTuple):
    """A force. It shows its `value`, or else a scouted `headcount`, or else a question mark.

    With no `side` it is neutral. With no `key`, a tap on it is a tap on its province.
    """

    province: str
    side: str | None = None
    key: str = ""
    name: str = ""
    value: int | None = None
    headcount: int | None = None
    own: bool = False
    hidden: bool = False
    pinned: bool = False


class MarkerKind(StrEnum):
    BATTLE = "battle"
    AMBUSH = "ambush"
    INVASION = "invasion"
    # What came of a turn, for its news.
    VICTORY = "victory"
    DEFEAT = "defeat"
    TAKEN = "taken"
    LOST = "lost"


@dataclass(frozen=True, kw_only=True)
class Marker:
    province: str
    kind: MarkerKind = MarkerKind.BATTLE


class ArrowKind(StrEnum):
    ATTACK = "attack"
    MARCH = "march"
    SCOUT = "scout"
    HOLD = "hold"


@dataclass(frozen=True, kw_only=True)
class Arrow:
    """An order. `path` starts where the army stands; Hold and Scout may name one province."""

    kind: ArrowKind
    path: Sequence[str]
    side: str | None = None
    army: str = ""


@dataclass(frozen=True, kw_only=True)
class Overlay:
    """One reader's view. `stale` provinces' owners are as last seen; `fog` covers the unseen.

    `allies` are sides whose land is marked, and `lent_sight` provinces that only they see.
    """

    sides: Mapping[str, Livery] = field(default_factory=dict)
    owners: Mapping[str, str | None] = field(default_factory=dict)
    stale: Collection[str] = frozenset()
    fog: Collection[str] = frozenset()
    allies: Collection[str] = ()
    lent_sight: Collection[str] = frozenset()
    banners: Sequence[Banner] = ()
    markers: Sequence[Marker] = ()
    arrows: Sequence[Arrow] = ()

    def livery(self, side: str | None) -> Livery:
        return self.sides.get(side, _NEUTRAL) if side else _NEUTRAL


_NEUTRAL = Livery()
