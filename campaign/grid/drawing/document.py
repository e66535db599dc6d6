from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from campaign.core.heraldry import INK, WHITE
from campaign.grid.cells import cell_name
from campaign.grid.drawing.ground import CELL, FRAME, centre, draw_ground, square
from campaign.grid.drawing.pieces import draw_fort, draw_sieges, draw_squads, look_of
from campaign.map.drawing import svg
from campaign.map.drawing.glyphs import glyph_defs
from campaign.rules.grid import Cell, State

# At a smaller scale a cell is too small to tap, so the board scrolls instead.
_SMALLEST = 0.4
_MOST_ROWS_IN_SIGHT = 16
# The width is given in ems, so that the stylesheet can enlarge a board of any size.
_EM = 16


@dataclass(frozen=True)
class Marks:
    """One reader's marks on the board: the chosen unit, its targets and the orders' arrows."""

    chosen: str | None = None
    targets: Collection[Cell] = ()
    # Each is a side, and the cells that its arrow runs through.
    arrows: Sequence[tuple[str, Sequence[Cell]]] = ()
    # A move that has been made stops short of its goal, where the squad now stands.
    are_past: bool = False
    # Battles that are over, each as the attacker's cell and the defenders'.
    fought: Collection[tuple[Cell, Cell]] = ()


def draw_board(state: State, marks: Marks | None = None) -> SafeString:
    width, height = _size(state)
    size = " is-large" if state.board.height > _MOST_ROWS_IN_SIGHT else ""
    return mark_safe(
        f'<svg class="grid-drawing{size}" viewBox="-{FRAME} -{FRAME} {width} {height}" '
        f'width="{width * _SMALLEST / _EM:.2f}em" data-cell-size="{CELL}" aria-hidden="true">'
        f"{_layers(state, marks or Marks())}</svg>"
    )


def board_file(state: State, title: str) -> str:
    """The board under its title, as a file by itself."""
    width, height = _size(state)
    band = width // 16
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height + band}" '
        f'width="{width * 2}" height="{(height + band) * 2}"><title>{svg.escape(title)}</title>'
        f'<rect width="100%" height="100%" fill="{svg.PAPER}"/><text x="{width // 2}" '
        f'y="{band * 2 // 3}" text-anchor="middle" font-family="{svg.SERIF}" font-weight="700" '
        f'font-size="{svg.fitting(title, width, band / 2)}" fill="{INK}">{svg.escape(title)}</text>'
        f'<g transform="translate({FRAME} {FRAME + band})">{_layers(state, Marks())}</g></svg>'
    )


def _size(state: State) -> tuple[int, int]:
    return state.board.width * CELL + 2 * FRAME, state.board.height * CELL + 2 * FRAME


def _layers(state: State, marks: Marks) -> str:
    board, forts = state.board, state.forts.values()
    arrows = [_arrow(look_of(state, side)[0], way, marks.are_past) for side, way in marks.arrows]
    # A trail passes under whoever stands on it now.
    trails, orders = (arrows, []) if marks.are_past else ([], arrows)
    layers = [
        f"<defs>{glyph_defs()}</defs>",
        draw_ground(board, {fort.at for fort in forts}),
        *(draw_fort(state, fort) for fort in forts),
        *(
            f'<path class="grid-target" data-target="{cell_name(cell)}" d="{square(cell, 3)}"/>'
            for cell in marks.targets
        ),
        *trails,
        *draw_squads(state, marks.chosen),
        '<g pointer-events="none">',
        *orders,
        *(siege for fort in forts for siege in draw_sieges(state, fort)),
        *_battles(state),
        *(_seal(origin, at) for origin, at in marks.fought),
        "</g>",
    ]
    return (
        f'<g stroke-linejoin="round" stroke-linecap="round" font-family="{svg.SANS}" '
        f'font-size="{_EM}" font-weight="700" text-anchor="middle" fill="{INK}">'
        f"{''.join(layers)}</g>"
    )


def _arrow(colour: str, cells: Sequence[Cell], is_trail: bool) -> str:
    stops = [centre(cell) for cell in cells]
    last, goal = stops[-2:]
    start, end = (0, 0.58) if is_trail else (0.38, 0.8)
    tip = svg.between(last, goal, end)
    shaft = svg.line([svg.between(stops[0], stops[1], start), *stops[1:-1], tip])
    left, right = (svg.between(last, goal, end - 0.14, aside) for aside in (-0.13, 0.13))
    head = svg.line([left, tip, right])
    return "".join(
        f'<path d="{shaft}{head}" fill="none" stroke="{ink}" stroke-width="{width}"/>'
        for ink, width in ((INK, 10), (svg.PAPER, 8), (colour, 5))
    )


def _battles(state: State) -> Iterator[str]:
    for battle in state.battles:
        attacker = state.squads.get(battle.attacker)
        yield _seal(attacker.at if attacker else battle.at, battle.at)


def _seal(attacker: Cell, defender: Cell) -> str:
    x, y = centre(defender)
    at = (x + 17, y - 17) if attacker == defender else svg.between((x, y), centre(attacker), 0.5)
    seal = svg.badge("swords", "#b3261e", WHITE)
    return f'<g class="grid-battle" transform="translate({svg.pair(at)})scale(1.25)">{seal}</g>'
