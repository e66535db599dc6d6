"""The map as the editor shows it: with no fog, straight from the rows."""

from collections import OrderedDict
from threading import Lock

from campaign.core.models import Campaign
from campaign.map.drawing import Board, Overlay
from campaign.map.facts import map_facts_of
from campaign.map.liveries import liveries_of

_BOARDS_KEPT = 8
_boards: OrderedDict[int, Board] = OrderedDict()
_boards_lock = Lock()


def board_of(campaign: Campaign) -> Board:
    geometry, board = _geometry(campaign), map_facts_of(campaign).board
    with _boards_lock:
        _boards[geometry] = board
        while len(_boards) > _BOARDS_KEPT:
            _boards.popitem(last=False)
    return board


def outlines_of(campaign: Campaign) -> Board:
    """A board whose shapes are right, though its names and terrain may be old.

    Every edit drops the cached board, and a large one is too slow to draw at each tap.
    """
    return _boards.get(_geometry(campaign)) or board_of(campaign)


def _geometry(campaign: Campaign) -> int:
    return hash((campaign.key, *campaign.provinces.order_by("pk").values_list("pk", "x", "y")))


def overlay_of(campaign: Campaign) -> Overlay:
    """The sides and what they own."""
    rows = campaign.provinces.order_by()
    return Overlay(
        sides=liveries_of(campaign),
        owners=dict(rows.filter(owner__isnull=False).values_list("key", "owner__key")),
    )
