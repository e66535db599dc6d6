"""Draws maps as SVG, from plain values and with no database.

`draw_geography` is slow and its `Board` is the same for every reader and language, so cache it.
The other functions are cheap, and lay one reader's `Overlay` on a board.
"""

from campaign.map.drawing.banners import draw_armies
from campaign.map.drawing.board import Board, draw_geography
from campaign.map.drawing.document import board_file, draw_map, out_of_band, standalone_svg
from campaign.map.drawing.orders import draw_order, draw_orders
from campaign.map.drawing.realms import draw_realms, draw_swatch
from campaign.map.drawing.scene import (
    Arrow,
    ArrowKind,
    Banner,
    Geography,
    Livery,
    Marker,
    MarkerKind,
    Overlay,
    Place,
)

__all__ = [
    "Arrow",
    "ArrowKind",
    "Banner",
    "Board",
    "Geography",
    "Livery",
    "Marker",
    "MarkerKind",
    "Overlay",
    "Place",
    "board_file",
    "draw_armies",
    "draw_geography",
    "draw_map",
    "draw_order",
    "draw_orders",
    "draw_realms",
    "draw_swatch",
    "out_of_band",
    "standalone_svg",
]
