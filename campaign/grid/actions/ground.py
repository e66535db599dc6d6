"""Laying out the board. `seen` is what the master had before him: see `campaign.grid.seen`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.fields import new_key
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.grid import storage
from campaign.grid.actions.editing import editing, keep
from campaign.grid.cells import cell_name
from campaign.grid.revision import fortified
from campaign.grid.seen import of_size, require_cell
from campaign.rules.grid import Board, Cell, Fort, State
from campaign.rules.terrain import Terrain


def paint(master: Membership, cell: Cell, seen: str, terrain: Terrain) -> None:
    with _changing(master, cell, seen) as (campaign, state):
        keep(campaign, _painted(state, cell, terrain))


def toggle_block(master: Membership, cell: Cell, seen: str) -> None:
    with _changing(master, cell, seen) as (campaign, state):
        if cell in _occupied(state):
            raise Refusal(_("%(cell)s is occupied, so it cannot be blocked.") % _named(cell))
        blocked = tuple(sorted({*state.board.blocked} ^ {cell}))
        keep(campaign, replace(state, board=replace(state.board, blocked=blocked)))


def fortify(
    master: Membership, cell: Cell, seen: str, owner: str, name: str, reason: str = ""
) -> None:
    """Build a fortification, or give the one that stands there this owner and name."""
    with _changing(master, cell, seen, reason) as (campaign, state):
        key = state.fort_at(cell) or new_key()
        old = state.forts.get(key, Fort(cell))
        fort = replace(old, owner=owner or None, name=name or old.name)
        keep(campaign, *fortified(state, key, fort))


def clear(master: Membership, cell: Cell, seen: str, reason: str = "") -> None:
    with _changing(master, cell, seen, reason) as (campaign, state):
        board = _painted(state, cell, Terrain.PLAINS).board
        board = replace(board, blocked=tuple(each for each in board.blocked if each != cell))
        forts = {key: fort for key, fort in state.forts.items() if fort.at != cell}
        keep(campaign, replace(state, board=board, forts=forts))


def resize(master: Membership, seen: str, width: int, height: int) -> None:
    template = gettext_noop("Resized the board to %(size)s")
    with editing(master, template, size=f"{width} × {height}") as campaign:
        state, holds = storage.read_state(campaign), Board(width, height).holds
        if outside := [cell_name(cell) for cell in sorted(_occupied(state)) if not holds(cell)]:
            text = _("Squads or fortifications would be left off the board: %(cells)s.")
            raise Refusal(text % {"cells": ", ".join(outside)})
        if seen != of_size(state.board):
            text = _("The board has just been resized to %(size)s. Press again to change that.")
            raise Refusal(text % {"size": of_size(state.board)})
        terrain = {kind: tuple(filter(holds, cells)) for kind, cells in state.board.terrain.items()}
        board = Board(width, height, tuple(filter(holds, state.board.blocked)), terrain)
        keep(campaign, replace(state, board=board))


@contextmanager
def _changing(
    master: Membership, cell: Cell, seen: str, reason: str = ""
) -> Iterator[tuple[Campaign, State]]:
    template = gettext_noop("Changed the board at %(cell)s")
    with editing(master, template, reason, cell=cell_name(cell)) as campaign:
        state = storage.read_state(campaign)
        if not state.board.holds(cell):
            raise Refusal(_("The cell is off the board."))
        require_cell(state, cell, seen)
        yield campaign, state


def _painted(state: State, cell: Cell, terrain: Terrain) -> State:
    land = {at: kind for kind, cells in state.board.terrain.items() for at in cells}
    land[cell] = terrain
    kinds = [kind for kind in Terrain if kind != Terrain.PLAINS and kind in land.values()]
    patches: dict[Terrain, tuple[Cell, ...]] = {
        kind: tuple(sorted(at for at in land if land[at] == kind)) for kind in kinds
    }
    return replace(state, board=replace(state.board, terrain=patches))


def _occupied(state: State) -> set[Cell]:
    return {squad.at for squad in state.squads.values()} | {f.at for f in state.forts.values()}


def _named(cell: Cell) -> dict[str, str]:
    return {"cell": cell_name(cell)}
