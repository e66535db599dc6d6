"""The parts of an export that we use, checked. The short field names are the generator's."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from campaign.readers import limits
from campaign.readers.maps.features import FARTHEST, Feature, check_vertices
from campaign.readers.text import tidy
from campaign.rules.errors import RuleError, gettext_noop

SEA_LEVEL = 20

_VERTICES_A_CELL = 2
_CELL_PROPERTIES = {"height", "biome", "state", "province", "culture"}

Number = Annotated[float, Field(gt=-FARTHEST, lt=FARTHEST), BeforeValidator(lambda it: it or 0)]
Index = Annotated[int, BeforeValidator(lambda it: it or 0)]
Flag = Annotated[bool, BeforeValidator(bool)]
Text = Annotated[str, BeforeValidator(lambda it: tidy(str(it or "")))]


class Cell(BaseModel):
    i: int
    corners: list[int] = Field(alias="v", fail_fast=True)
    neighbours: list[int] = Field(alias="c", fail_fast=True)
    point: tuple[Number, Number] = Field(alias="p")
    height: Number = Field(alias="h")
    river: Index = Field(0, alias="r")
    biome: Index = 0
    state: Index = 0
    province: Index = 0


class Vertex(BaseModel):
    point: tuple[Number, Number] = Field(alias="p")


class Named(BaseModel):
    i: Index = 0
    name: Text = ""
    removed: Flag = False


class State(Named):
    color: Text = ""
    capital: Index = 0


class Province(Named):
    state: Index = 0


class Burg(Named):
    cell: Index = 0
    population: Number = 0
    citadel: Flag = False
    walls: Flag = False


def _records(entries: Any) -> Any:
    """A list's first entry is a placeholder: the number 0, an empty object or the neutrals."""
    if not isinstance(entries, list):
        return entries or []
    _check_cells(len(entries))
    return [it for it in entries if isinstance(it, dict) and it.get("i") and not it.get("removed")]


class Pack(BaseModel):
    cells: list[Cell] = Field(fail_fast=True)
    vertices: list[Vertex] = Field(fail_fast=True)
    states: Annotated[list[State], BeforeValidator(_records)] = []
    provinces: Annotated[list[Province], BeforeValidator(_records)] = []
    burgs: Annotated[list[Burg], BeforeValidator(_records)] = []
    rivers: Annotated[list[Named], BeforeValidator(_records)] = []


def recognises(document: Any) -> bool:
    if not isinstance(document, dict) or "features" in document:
        return False
    return "pack" in document or "azgaar" in str(document.get("info")).lower()


def without_grid(text: str) -> str:
    """Cut off what follows the pack in a Full export. It is most of the file, and of no use."""
    if text.startswith('{"info":') and 0 < text.find('"pack":{') < (end := text.find(',"grid":{')):
        return text[:end] + "}"
    return text


def refuse_cells(features: list[Feature]) -> None:
    """The Cells GeoJSON is a mosaic of land and sea, with numbers in place of names."""
    keys = {key.lower() for feature in features for key in feature.properties}
    if keys >= _CELL_PROPERTIES and not any("name" in key for key in keys):
        raise RuleError(
            gettext_noop(
                "This is the Cells GeoJSON of Azgaar's generator, which has the sea and no names. "
                "Open the map in the generator and export it to JSON as Full."
            )
        )


def _pack_in(document: dict[str, Any]) -> Any:
    match document:
        case {"pack": pack}:
            return pack
        case {"cells": {"spacing": _}}:  # GridCells, the mesh from before there is any land
            return None
        case {"cells": dict(pack), "vertices": vertices}:  # Full, in older versions
            return pack | {"vertices": vertices}
    return document.get("cells")  # PackCells


def read_pack(document: dict[str, Any]) -> Pack:
    match _pack_in(document):
        case {"cells": list(cells), "vertices": list(vertices)} as pack:
            _check_cells(len(cells))
            _check_cells(len(vertices) // _VERTICES_A_CELL)
        case _:
            raise RuleError(
                gettext_noop(
                    "This Azgaar export has no shapes of cells. "
                    "Open the map in the generator and export it to JSON as Full."
                )
            )
    try:
        checked = Pack.model_validate(pack)
    except ValidationError as error:
        raise _damaged(".".join(map(str, error.errors()[0]["loc"]))) from error
    check_vertices(sum(len(cell.corners) for cell in checked.cells))
    for position, cell in enumerate(checked.cells):
        if not all(0 <= corner < len(vertices) for corner in cell.corners):
            raise _damaged(f"cells.{position}.v")
    return checked


def _check_cells(count: int) -> None:
    if count > limits.MAP_CELLS:
        raise RuleError(
            gettext_noop("The map has too many cells: %(count)s (the limit is %(limit)s)."),
            count=count,
            limit=limits.MAP_CELLS,
        )


def _damaged(place: str) -> RuleError:
    return RuleError(
        gettext_noop("The Azgaar export is damaged at %(place)s."), place=f"pack.{place}"
    )
