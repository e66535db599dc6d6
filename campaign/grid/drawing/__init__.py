"""Draws a position as SVG, from the engine's values and with no database."""

from campaign.grid.drawing.document import Marks, board_file, draw_board

__all__ = ["Marks", "board_file", "draw_board"]
