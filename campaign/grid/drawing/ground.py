"""The land, its lines and the frame with the cells' names."""

import zlib
from collections.abc import Collection, Iterator
from itertools import product

from campaign.core.heraldry import INK
from campaign.grid.cells import column_name
from campaign.map.drawing import svg
from campaign.map.drawing.glyphs import RIVER, TERRAIN_GLYPHS, TINTS, glyph
from campaign.map.drawing.scene import Point
from campaign.rules.grid import Board, Cell
from campaign.rules.grid.board import neighbours
from campaign.rules.terrain import Terrain

CELL = 64
FRAME = 20

_SPOTS = ((-12, -14), (14, -5), (-8, 15))
_BARRIER = (
    '<pattern id="grid-barrier" width="8" height="8" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><rect width="8" height="8" fill="#4a3b2a" fill-opacity=".38"/>'
    '<path d="M4 0v8" stroke="#33281b" stroke-opacity=".35" stroke-width="2"/></pattern>'
)


def centre(cell: Cell) -> Point:
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def square(cell: Cell, inset: int = 0) -> str:
    side = CELL - 2 * inset
    return f"M{cell[0] * CELL + inset} {cell[1] * CELL + inset}h{side}v{side}h-{side}z"


def draw_ground(board: Board, built_on: Collection[Cell]) -> str:
    width, height = board.width * CELL, board.height * CELL
    land = {cell: terrain for terrain, cells in board.terrain.items() for cell in cells}
    rules = "".join(f"M{x * CELL} 0v{height}" for x in range(1, board.width))
    rules += "".join(f"M0 {y * CELL}h{width}" for y in range(1, board.height))
    return (
        f'<rect width="{width}" height="{height}" fill="{TINTS[Terrain.PLAINS]}"/>'
        f"{''.join(_patches(board))}{_river(board)}{''.join(_scenery(board, land, built_on))}"
        f'{_BARRIER}<path d="{"".join(map(square, board.blocked))}" fill="url(#grid-barrier)"/>'
        f'<path d="{rules}" stroke="#6b5636" stroke-opacity=".35"/>{_frame(board)}'
    )


def _chance(cell: Cell, salt: int = 0) -> int:
    return zlib.crc32(f"{cell}{salt}".encode()) >> 8


def _patches(board: Board) -> Iterator[str]:
    # A thick round stroke melts neighbouring squares into one patch.
    for terrain, cells in board.terrain.items():
        data, tint = "".join(square(cell, 12) for cell in cells), TINTS[terrain]
        yield f'<path d="{data}" fill="{tint}" stroke="{tint}" stroke-width="30"/>'


def _river(board: Board) -> str:
    cells = set(board.terrain.get(Terrain.RIVER, ()))
    data = ""
    for cell in sorted(cells):
        ends = [near for near in neighbours(cell) if near in cells]
        if len(ends) == 1:
            beyond = (2 * cell[0] - ends[0][0], 2 * cell[1] - ends[0][1])
            ends += [] if board.holds(beyond) else [beyond]
        x, y = centre(cell)
        bend = svg.pair((x + _chance(cell) % 17 - 8, y + _chance(cell, 1) % 17 - 8))
        banks = [svg.pair(svg.between((x, y), centre(end), 0.5)) for end in ends] or [bend]
        data += "".join(f"M{banks[0]}Q{bend} {bank}" for bank in banks[1:] or [bend])
    strokes = (("#47788c", 17), (RIVER, 14), ("#8fc0cf", 4))
    return "".join(
        f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
        for colour, width in strokes
    )


def _scenery(board: Board, land: dict[Cell, Terrain], built_on: Collection[Cell]) -> Iterator[str]:
    blocked = set(board.blocked)
    for y, x in product(range(board.height), range(board.width)):
        cell = x, y
        terrain = land.get(cell, Terrain.MOUNTAINS if cell in blocked else Terrain.PLAINS)
        if cell in built_on or terrain == Terrain.RIVER:
            continue
        spots = _SPOTS[_chance(cell) % 4 :][:1] if terrain == Terrain.PLAINS else _SPOTS
        choices, (cx, cy) = TERRAIN_GLYPHS[terrain], centre(cell)
        for n, (dx, dy) in enumerate(spots):
            luck = _chance(cell, n + 2)
            yield glyph(choices[luck % len(choices)], (cx + dx + luck % 7 - 3, cy + dy))


def _frame(board: Board) -> str:
    width, height, half = board.width * CELL, board.height * CELL, FRAME // 2
    labels = [
        f'<text x="{x * CELL + CELL // 2}" y="{y}">{column_name(x)}</text>'
        for x, y in product(range(board.width), (-5, height + 15))
    ] + [
        f'<text x="{x}" y="{y * CELL + CELL // 2 + 5}">{y + 1}</text>'
        for x, y in product((-half, width + half), range(board.height))
    ]
    return (
        f'<g fill="none"><path d="M-{half} -{half}H{width + half}V{height + half}H-{half}z" '
        f'stroke="{INK}" stroke-width="{FRAME}"/><rect width="{width}" height="{height}" '
        f'stroke="#c9a04a" stroke-width="2"/></g><g fill="#ecd9a8" font-family="{svg.SERIF}" '
        f'font-size="15">{"".join(labels)}</g>'
    )
