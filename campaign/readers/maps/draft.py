"""A map before it belongs to a campaign: what the generator and every importer return."""

from dataclasses import dataclass, field
from typing import Any

from campaign.rules import codec
from campaign.rules.terrain import Terrain

Point = tuple[float, float]
Ring = tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class ProvinceDraft:
    """`shape` is unclosed rings, filled even-odd. `sea_routes` are `borders` over water."""

    name: str
    centre: Point
    shape: tuple[Ring, ...] = ()
    borders: tuple[str, ...] = ()
    sea_routes: tuple[str, ...] = ()
    terrain: Terrain = Terrain.PLAINS
    owner: str | None = None
    income: int = 0
    fort: bool = False
    capital: bool = False


@dataclass(frozen=True, kw_only=True)
class SideDraft:
    name: str
    colour: str | None = None


@dataclass(frozen=True, kw_only=True)
class MapDraft:
    """Coordinates run from the top left, and neighbouring centres are about 100 units apart."""

    width: float
    height: float
    provinces: dict[str, ProvinceDraft]
    sides: dict[str, SideDraft] = field(default_factory=dict)

    def as_scenario(self) -> dict[str, Any]:
        """The keys that hold this map in a scenario. The caller adds `ruleset`."""
        data = codec.dump(self)
        size = {"width": data.pop("width"), "height": data.pop("height")}
        return {"map": size, **data}
