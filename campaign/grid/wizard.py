"""A grid's part of the set-up: the board step, with a ready board and squads."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from math import dist

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaign.core.fields import new_key
from campaign.core.models import Campaign
from campaign.core.refusals import Refusal
from campaign.grid import storage
from campaign.rules.grid import Board, Cell, Fort, Rank, Soldier, Squad, State
from campaign.rules.terrain import Terrain
from campaign.setup.losses import Piece
from campaign.setup.wizards import Wizard, WizardStep

BOARD = WizardStep("grid:review", pgettext_lazy("step", "Board"))

# The board is the same from either end, so that neither of two sides is favoured.
_GROUND = (
    "ff...hh...f",
    "f.....h....",
    "...s....f..",
    "....#.#....",
    "..f....s...",
    "....h.....f",
    "f...hh...ff",
)
_TERRAIN = {"f": Terrain.FOREST, "h": Terrain.HILLS, "s": Terrain.MARSH}
_SQUADS = (
    (gettext_lazy("Guard %(number)s"), Rank.CAPTAIN),
    (gettext_lazy("Vanguard %(number)s"), Rank.LIEUTENANT),
    (gettext_lazy("Levy %(number)s"), Rank.SERGEANT),
)
_SOLDIERS = 3
_VIRTUAL_FIGHTERS = 8


class GridWizard(Wizard):
    key = storage.KEY
    order = 30
    length_rules = ("last_turn",)
    own_steps = (BOARD,)
    position_route = BOARD.route
    problems_block = True

    def prepare(self, campaign: Campaign) -> None:
        _lay_board(campaign)

    def carry_over(self, old: Campaign, new: Campaign) -> None:
        was = storage.read_state(old)
        forts = {key: Fort(fort.at, name=fort.name) for key, fort in was.forts.items()}
        storage.write_state(new, replace(storage.read_state(new), board=was.board, forts=forts))

    def equip_sides(self, campaign: Campaign, sides: Collection[str]) -> None:
        _add_squads(campaign, sides)

    def bring_in(self, campaign: Campaign, side: str, land: Sequence[str], race: str) -> None:
        _add_squads(campaign, [side])
        if not campaign.squads.filter(side__key=side).exists():
            raise Refusal(_("The board has no free cell."))

    def pieces(self, campaign: Campaign) -> Iterable[Piece]:
        for squad in campaign.squads.all():
            yield Piece(_("Squads"), squad.name, ("squad", squad.key))
        for fort in campaign.grid_forts.exclude(owner=None):
            yield Piece(_("Forts that lose their owner"), str(fort), ("fort", fort.key))


def _lay_board(campaign: Campaign) -> None:
    terrain = {kind: _cells(mark) for mark, kind in _TERRAIN.items()}
    board = Board(len(_GROUND[0]), len(_GROUND), _cells("#"), terrain)
    forts = {
        new_key(): Fort((5, 1), name=_("North Tower")),
        new_key(): Fort((5, 5), name=_("South Tower")),
    }
    state = replace(storage.read_state(campaign), board=board, forts=forts)
    storage.write_state(campaign, state)


def _add_squads(campaign: Campaign, sides: Iterable[str]) -> None:
    state = storage.read_state(campaign)
    for side in sides:
        number = _free_number(state)
        state = state.with_squads(
            Squad(
                id=new_key(),
                name=name % {"number": number},
                side=side,
                at=cell,
                rank=rank,
                soldiers=(Soldier(state.rules.max_hits),) * _SOLDIERS,
                virtual=_VIRTUAL_FIGHTERS,
            )
            for (name, rank), cell in zip(_SQUADS, _camp(state), strict=False)
        )
    storage.write_state(campaign, state)


def _free_number(state: State) -> int:
    """Squads are numbered, since a name made from a side's would outlive its renaming."""
    names = {squad.name for squad in state.squads.values()}
    return next(n for n in count(1) if names.isdisjoint(s % {"number": n} for s, _rank in _SQUADS))


def _cells(mark: str) -> tuple[Cell, ...]:
    return tuple(
        sorted((x, y) for y, row in enumerate(_GROUND) for x, at in enumerate(row) if at == mark)
    )


def _camp(state: State) -> list[Cell]:
    """The free cells, outwards from the one that is farthest from every squad."""
    board, manned = state.board, [squad.at for squad in state.squads.values()]
    taken = {*board.blocked, *manned, *(fort.at for fort in state.forts.values())}
    free = [(x, y) for x in range(board.width) for y in range(board.height) if (x, y) not in taken]
    if not free:
        return []
    centre = max(free, key=lambda cell: min((dist(cell, at) for at in manned), default=0))
    return sorted(free, key=lambda cell: dist(cell, centre))
