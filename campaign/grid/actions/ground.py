"""Laying out the board."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core.fields import new_key
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.grid import storage
from campaign.grid.actions.editing import editing, keep
from campaign.grid.cells import cell_name
from campaign.rules.grid import Board, Cell, Fort, State
from campaign.rules.terrain import Terrain


def paint(master: Membership, cell: Cell, terrain: Terrain) -> None:
    _change(master, cell, lambda state: _painted(state, cell, terrain))


def toggle_block(master: Membership, cell: Cell) -> None:
    def toggled(state: State) -> State:
        if cell in _occupied(state):
            raise Refusal(_("%(cell)s is occupied, so it cannot be blocked.") % _named(cell))
        blocked = tuple(sorted({*state.board.blocked} ^ {cell}))
        return replace(state, board=replace(state.board, blocked=blocked))

    _change(master, cell, toggled)


def fortify(master: Membership, cell: Cell, owner: str | None, name: str) -> None:
    """Build a fortification, or give the one that stands there this owner and name."""

    def fortified(state: State) -> State:
        if cell in state.board.blocked:
            raise Refusal(_("The cell is blocked."))
        key = next((key for key, fort in state.forts.items() if fort.at == cell), new_key())
        old = state.forts.get(key, Fort(cell))
        fort = replace(old, owner=owner, name=name or old.name)
        return replace(state, forts={**state.forts, key: fort})

    _change(master, cell, fortified)


def clear(master: Membership, cell: Cell) -> None:
    def cleared(state: State) -> State:
        board = _painted(state, cell, Terrain.PLAINS).board
        board = replace(board, blocked=tuple(each for each in board.blocked if each != cell))
        forts = {key: fort for key, fort in state.forts.items() if fort.at != cell}
        return replace(state, board=board, forts=forts)

    _change(master, cell, cleared)


def resize(master: Membership, width: int, height: int) -> None:
    template = gettext_noop("Resized the board to %(size)s")
    with editing(master, template, size=f"{width} × {height}") as campaign:
        state, holds = storage.read_state(campaign), Board(width, height).holds
        if outside := [cell_name(cell) for cell in sorted(_occupied(state)) if not holds(cell)]:
            text = _("Squads or fortifications would be left off the board: %(cells)s.")
            raise Refusal(text % {"cells": ", ".join(outside)})
        terrain = {kind: tuple(filter(holds, cells)) for kind, cells in state.board.terrain.items()}
        board = Board(width, height, tuple(filter(holds, state.board.blocked)), terrain)
        keep(campaign, replace(state, board=board))


def _change(master: Membership, cell: Cell, change: Callable[[State], State]) -> None:
    template = gettext_noop("Changed the board at %(cell)s")
    with editing(master, template, cell=cell_name(cell)) as campaign:
        state = storage.read_state(campaign)
        if not state.board.holds(cell):
            raise Refusal(_("The cell is off the board."))
        keep(campaign, change(state))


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
