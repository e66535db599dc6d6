"""What is public and does not change in play: the rules, the lists and the geography."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from campaign.rules.provinces.house_rules import Rules, UnitKind
from campaign.rules.terrain import Terrain


@dataclass(frozen=True, slots=True, kw_only=True)
class Race:
    """Targets for a twenty-sided die (P4)."""

    stealth: int = 12
    scouting: int = 12
    march: int = 10
    recovery: int = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit:
    """A unit type. One with no race can be neither recruited nor healed."""

    race: str | None
    kind: UnitKind
    cost: int
    price: int | None = None

    @property
    def recruiting_price(self) -> int:
        return self.cost if self.price is None else self.price


@dataclass(frozen=True, slots=True, kw_only=True)
class Province:
    """A province's fixed facts. `borders` must be named from both ends: see `join_borders`."""

    borders: tuple[str, ...] = ()
    income: int = 0
    fort: bool = False
    invasion: bool = False
    terrain: Terrain = Terrain.PLAINS
    score: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class World:
    rules: Rules = field(default_factory=Rules)
    races: dict[str, Race]
    units: dict[str, Unit]
    provinces: dict[str, Province]

    def race(self, key: str) -> Race:
        """A side of a war in points may have none, and then rolls against the usual targets."""
        return self.races.get(key) or Race()

    def earnings(self, provinces: Iterable[str]) -> int:
        return sum(self.provinces[key].income for key in provinces)

    def income(self, provinces: Iterable[str], *, is_out: bool) -> int:
        """What a side that owns these provinces is paid each turn (P38)."""
        return 0 if is_out else max(self.earnings(provinces), self.rules.minimum_income)


def join_borders(provinces: Mapping[str, Province]) -> dict[str, Province]:
    """The same provinces, with every border named from both ends and sorted."""
    neighbours = {key: set(province.borders) for key, province in provinces.items()}
    for key, province in provinces.items():
        for other in province.borders:
            neighbours[other].add(key)
    return {
        key: replace(province, borders=tuple(sorted(neighbours[key])))
        for key, province in provinces.items()
    }
