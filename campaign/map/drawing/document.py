"""Stacks the layers into a whole map, for a page or for a file."""

from collections.abc import Sequence

from django.utils.safestring import SafeString, mark_safe

from campaign.core import heraldry
from campaign.core.heraldry import INK
from campaign.map.drawing import svg
from campaign.map.drawing.banners import draw_armies
from campaign.map.drawing.board import Board, draw_geography
from campaign.map.drawing.glyphs import SEA
from campaign.map.drawing.orders import draw_orders
from campaign.map.drawing.realms import draw_realms, side_pattern
from campaign.map.drawing.scene import Geography, Livery, Overlay

# A file's frame is laid out on a sheet this wide, and scaled to the map.
_SHEET = 1000
_MARGIN = 18
_TITLE_HEIGHT = 60
_LEGEND_COLUMNS = 4
_LEGEND_ROW = 38


def draw_map(board: Board, overlay: Overlay, board_url: str = "") -> SafeString:
    """The `<svg>` for `map/_map.html`. Its ids are fixed, so a page holds one map.

    Given where `board_file` is served, it leaves the board for the browser to lay in.
    """
    source = f' data-board="{svg.escape(board_url)}"' if board_url else ""
    return mark_safe(
        f'<svg class="map-drawing" id="map-drawing"{source} '
        f'viewBox="0 0 {svg.pair((board.width, board.height))}" '
        f'aria-hidden="true">{_layers(board, overlay, apart=bool(board_url))}</svg>'
    )


def board_file(board: Board) -> bytes:
    """The layers that `static/map/board.js` lays into a drawing."""
    layers = "".join(
        f'<g data-layer="{name}">{markup}</g>' for name, markup in _board_layers(board).items()
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{layers}</svg>'.encode()


def out_of_band(layer: SafeString) -> SafeString:
    """A layer for an HTMX reply. Outside an `<svg>`, a browser would parse it as HTML."""
    swapped = layer.replace("<g ", '<g hx-swap-oob="true" ', 1)
    return mark_safe(f"<template><svg>{swapped}</svg></template>")


def standalone_svg(
    geography: Geography | Board, overlay: Overlay, title: str, legend: Sequence[Livery] = ()
) -> str:
    """A framed map that needs no other file, provided that its picture is a `data:` URL."""
    board = geography if isinstance(geography, Board) else draw_geography(geography)
    inner = _SHEET - 2 * _MARGIN
    tall = inner * board.height / board.width
    foot = _TITLE_HEIGHT + tall + _MARGIN
    height = foot + -(-len(legend) // _LEGEND_COLUMNS) * _LEGEND_ROW + (6 if legend else 0)
    zoom = max(1.5, board.width / inner)
    window = f'x="{_MARGIN}" y="{_TITLE_HEIGHT}" width="{inner}" height="{svg.number(tall)}"'
    entries = "".join(_legend_entry(n, livery, foot) for n, livery in enumerate(legend))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {svg.pair((_SHEET, height))}" '
        f'width="{_SHEET * zoom:.0f}" height="{height * zoom:.0f}">'
        f'<title>{svg.escape(title)}</title><rect width="100%" height="100%" fill="{svg.PAPER}"/>'
        f'<rect {window} fill="{SEA}"/><svg {window} '
        f'viewBox="0 0 {svg.pair((board.width, board.height))}">{_layers(board, overlay)}</svg>'
        f'<rect {window} fill="none" stroke="{INK}" stroke-width="2"/>'
        f'<g font-family="{svg.SERIF}" font-weight="700" fill="{INK}"><text x="{_SHEET // 2}" '
        f'y="41" text-anchor="middle" font-size="{svg.fitting(title, inner, 30)}">'
        f"{svg.escape(title)}</text>{entries}</g></svg>"
    )


def _layers(board: Board, overlay: Overlay, apart: bool = False) -> str:
    ground, relief, names = (
        f'<g data-layer="{name}"></g>' if apart else markup
        for name, markup in _board_layers(board).items()
    )
    return (
        '<g fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round">'
        f'{ground}{draw_realms(board, overlay, apart)}{relief}<g id="map-marks"></g>'
        f"{draw_orders(board, overlay)}{names}{draw_armies(board, overlay)}</g>"
    )


def _board_layers(board: Board) -> dict[str, str]:
    return {"ground": board.ground, "relief": board.relief, "names": board.names}


def _legend_entry(n: int, livery: Livery, top: float) -> str:
    row, column = divmod(n, _LEGEND_COLUMNS)
    width = (_SHEET - 2 * _MARGIN) / _LEGEND_COLUMNS
    at = _MARGIN + column * width, top + row * _LEGEND_ROW
    return (
        f'<g transform="translate({svg.pair(at)})">'
        f'{side_pattern(f"legend-{n}", livery)}<rect x="12" y="3" width="48" height="22" '
        f'fill="url(#legend-{n})" stroke="{heraldry.safe_colour(livery.colour)}"/>'
        f'<g transform="scale(.82)">{heraldry.shield(livery.colour, livery.emblem)}</g>'
        f'<text x="68" y="20" font-size="{svg.fitting(livery.name, width - 76, 18)}">'
        f"{svg.escape(livery.name)}</text></g>"
    )
