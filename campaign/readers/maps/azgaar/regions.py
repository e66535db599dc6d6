"""An export's cells as regions, and its states as sides."""

import colorsys
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from campaign.readers import limits
from campaign.readers.maps import coverage, names
from campaign.readers.maps.assemble import Region, check_count
from campaign.readers.maps.azgaar import wilds
from campaign.readers.maps.azgaar.export import SEA_LEVEL, Burg, Cell, Pack, State, read_pack
from campaign.readers.maps.draft import SideDraft
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.terrain import Terrain

_HILLS, _MOUNTAINS = 50, 70
_PIECES_WITHOUT_PROVINCES = 60
_SMALLEST_PIECE = 4
# By the generator's biome numbers. Savanna, grassland and a map's own biomes are plains.
_BIOMES = {
    **dict.fromkeys((1, 2), Terrain.DESERT),
    **dict.fromkeys((5, 6, 7, 8, 9), Terrain.FOREST),
    **dict.fromkeys((10, 11), Terrain.TUNDRA),
    12: Terrain.MARSH,
}


@dataclass(frozen=True)
class _Piece:
    cells: list[Cell]
    name: str = ""
    state: int = 0


def read(
    document: dict[str, Any], translate: Callable[[str], str]
) -> tuple[list[Region], dict[str, SideDraft]]:
    pack = read_pack(document)
    pieces = list(_pieces(pack))
    if not pieces:
        raise RuleError(gettext_noop("The map has no land."))
    check_count(len(pieces))
    landed = {piece.state for piece in pieces}
    states = [state for state in pack.states if state.i in landed]
    sides = _sides(states, translate)
    owners = {state.i: key for state, key in zip(states, sides, strict=True)}
    capitals = {(state.i, state.capital) for state in states}
    towns = _towns(pack, pieces)
    shapes = [_shape(pack, piece) for piece in pieces]
    touching = coverage.exact_neighbours(shapes)
    regions = []
    for index, piece in enumerate(_named(pack, pieces, towns, translate)):
        capital = any((piece.state, town.i) in capitals for town in towns[index])
        regions.append(
            Region(
                name=piece.name,
                shape=shapes[index],
                touches=frozenset(touching[index]),
                terrain=_terrain(piece.cells),
                owner=owners.get(piece.state),
                capital=capital,
                fort=capital or any(town.citadel and town.walls for town in towns[index][:1]),
            )
        )
    return regions, sides


def _pieces(pack: Pack) -> Iterator[_Piece]:
    land = [cell for cell in pack.cells if cell.height >= SEA_LEVEL]
    by_province: dict[int, list[Cell]] = defaultdict(list)
    for cell in land:
        by_province[cell.province].append(cell)
    provinces = [
        _Piece(by_province.pop(province.i), province.name, province.state)
        for province in pack.provinces
        if province.i in by_province
    ]
    yield from provinces
    # A state with no province at all keeps its land, or it could not be offered as a side.
    undivided = {state.i for state in pack.states} - {piece.state for piece in provinces}
    rest: dict[int, list[Cell]] = defaultdict(list)
    for cells in by_province.values():
        for cell in cells:
            rest[cell.state if cell.state in undivided else 0].append(cell)
    size = _piece_size(provinces, len(land))
    for state in sorted(rest):
        yield from (_Piece(cells, state=state) for cells in wilds.cut(rest[state], size))


def _piece_size(provinces: list[_Piece], land: int) -> float:
    if not provinces:
        return max(land / _PIECES_WITHOUT_PROVINCES, _SMALLEST_PIECE)
    usual = sum(len(piece.cells) for piece in provinces) / len(provinces)
    return max(usual, _SMALLEST_PIECE, 2 * land / limits.MAP_PROVINCES)


def _towns(pack: Pack, pieces: list[_Piece]) -> list[list[Burg]]:
    """Each piece's burgs, the largest first."""
    piece_of = {cell.i: index for index, piece in enumerate(pieces) for cell in piece.cells}
    towns: list[list[Burg]] = [[] for _ in pieces]
    for burg in sorted(pack.burgs, key=lambda burg: -burg.population):
        if burg.cell in piece_of:
            towns[piece_of[burg.cell]].append(burg)
    return towns


def _named(
    pack: Pack, pieces: list[_Piece], towns: list[list[Burg]], translate: Callable[[str], str]
) -> Iterator[_Piece]:
    """Call nameless land after its largest town, or else its longest river."""
    rivers = {river.i: river.name for river in pack.rivers}
    taken = {"", *(piece.name for piece in pieces)}
    wildlands = 0
    for piece, burgs in zip(pieces, towns, strict=True):
        waters = Counter(rivers.get(cell.river, "") for cell in piece.cells).most_common()
        landmarks = [burg.name for burg in burgs] + [name for name, _ in waters]
        name = piece.name or next((name for name in landmarks if name not in taken), "")
        if not name:
            wildlands += 1
            name = translate(gettext_noop("Wildlands %(number)s")) % {"number": wildlands}
        taken.add(name)
        yield replace(piece, name=name)


def _shape(pack: Pack, piece: _Piece) -> coverage.Shape:
    outlines = (np.array([pack.vertices[i].point for i in cell.corners]) for cell in piece.cells)
    polygons = (coverage.polygon_of([ring]) for ring in outlines)
    return coverage.union([polygon for polygon in polygons if not coverage.is_tangled(polygon)])


def _terrain(cells: list[Cell]) -> Terrain:
    ((usual, _),) = Counter(map(_cell_terrain, cells)).most_common(1)
    watered = sum(bool(cell.river) for cell in cells) > 0.6 * len(cells)
    return Terrain.RIVER if watered and usual in (Terrain.PLAINS, Terrain.FOREST) else usual


def _cell_terrain(cell: Cell) -> Terrain:
    if cell.height >= _HILLS:
        return Terrain.MOUNTAINS if cell.height >= _MOUNTAINS else Terrain.HILLS
    return _BIOMES.get(cell.biome, Terrain.PLAINS)


def _sides(states: list[State], translate: Callable[[str], str]) -> dict[str, SideDraft]:
    nameless = translate(gettext_noop("State %(number)s"))
    titles = names.distinct_names(
        [state.name or nameless % {"number": state.i} for state in states]
    )
    sides: dict[str, SideDraft] = {}
    used: set[str] = set()
    for key, title, state in zip(names.keys_for(titles, "side"), titles, states, strict=True):
        colour = _hex(state.color)
        if colour is None or colour in used:
            colour = _spare_colour(len(sides))
        used.add(colour)
        sides[key] = SideDraft(name=title, colour=colour)
    return sides


def _hex(colour: str) -> str | None:
    """The colour as #rrggbb, or None for a hatching such as `url(#hatch7)`."""
    colour = colour.lower().replace(" ", "")
    if re.fullmatch("#[0-9a-f]{6}([0-9a-f]{2})?", colour):
        return colour[:7]
    if re.fullmatch("#[0-9a-f]{3}", colour):
        return "#" + "".join(digit * 2 for digit in colour[1:])
    if channels := re.match(r"rgba?\((\d{1,3}),(\d{1,3}),(\d{1,3})[,)]", colour):
        return "#" + bytes(min(int(value), 255) for value in channels.groups()).hex()
    return None


def _spare_colour(index: int) -> str:
    """Steps of the golden ratio keep any number of hues apart."""
    channels = colorsys.hls_to_rgb(index * 0.618034 % 1, 0.42, 0.6)
    return "#" + bytes(round(value * 255) for value in channels).hex()
