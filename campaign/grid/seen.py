"""What a master's forms say that he saw, so that an action can refuse a stale one."""

from collections import defaultdict

from django.utils.translation import gettext as _

from campaign.core.forms import fingerprint
from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.grid.cells import cell_name
from campaign.rules.grid import Board, Cell, State


def of_squad(campaign: Campaign, state: State, key: str) -> str:
    """Empty for a squad that is not on the board."""
    if key not in state.squads:
        return ""
    return fingerprint(state.squads[key], campaign.squads.get(key=key).player_id)


def of_size(board: Board) -> str:
    return f"{board.width} × {board.height}"


def of_ground(state: State) -> str:
    """A word for each cell that is not empty, so that a change spoils no tap on another cell."""
    return " ".join(_words(state).values())


def of_cell(state: State, cell: Cell) -> str:
    return _words(state).get(cell, "")


def require_cell(state: State, cell: Cell, seen: str) -> None:
    """`seen` comes from `of_ground` or `of_cell`."""
    name = cell_name(cell)
    word = next((word for word in seen.split() if word.startswith(f"{name}:")), "")
    if word != of_cell(state, cell):
        text = _("%(cell)s has changed since you looked, so nothing was saved. Look at it again.")
        raise Refusal(text % {"cell": name})


def _words(state: State) -> dict[Cell, str]:
    contents: dict[Cell, list[str]] = defaultdict(list)
    for terrain, cells in state.board.terrain.items():
        for cell in cells:
            contents[cell].append(terrain)
    for cell in state.board.blocked:
        contents[cell].append("blocked")
    for fort in state.forts.values():
        contents[fort.at].append(fingerprint(fort))
    return {cell: ":".join([cell_name(cell), *parts]) for cell, parts in contents.items()}
