"""Whether a position that came from outside, a file or a master's edit, can be played."""

from collections import Counter

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.grid.board import Cell, adjacent
from campaign.rules.grid.state import Battle, Fort, Squad, State
from campaign.rules.grid.terms import OBSTACLE_TEXTS, Obstacle, bounded
from campaign.rules.schema import located, require


def check_state(state: State) -> None:
    """Raise RuleError at the first fault, with its place in the scenario format."""
    for index, cell in enumerate(state.board.blocked):
        with located("board", "blocked", index):
            _check_on_board(state, cell)
    for terrain, cells in state.board.terrain.items():
        for index, cell in enumerate(cells):
            with located("board", "terrain", terrain, index):
                _check_on_board(state, cell)
    for key, fort in state.forts.items():
        with located("board", "forts", key):
            _check_fort(state, fort)
    for key, squad in state.squads.items():
        with located("squads", key):
            check_squad(state, squad)
    engaged = Counter(key for battle in state.battles for key in battle.squads)
    for battle in state.battles:
        with located("carried", battle.attacker):
            _check_battle(state, battle, engaged)


def check_squad(state: State, squad: Squad) -> None:
    require(squad.side, state.sides, "side")
    _check_ground(state, squad.at)
    if squad.spent:
        raise RuleError(gettext_noop("A squad needs an officer, a soldier or a virtual fighter."))
    if not all(1 <= soldier.hits <= state.rules.max_hits for soldier in squad.soldiers):
        text = gettext_noop("A soldier's hits must be from 1 to %(most)s.")
        raise RuleError(text, most=state.rules.max_hits)
    if squad.morale != bounded(squad.morale):
        raise RuleError(gettext_noop("Morale must be from −5 to +5."))
    if squad.army:
        _check_army(state, squad, squad.army)
    fighting = battle.squads if (battle := state.battle_of(squad.id)) else ()
    for other in state.squads.values():
        if other.at == squad.at and other.side != squad.side and other.id not in fighting:
            text = gettext_noop("The enemy “%(squad)s” is in the same cell.")
            raise RuleError(text, squad=other.name or other.id)


def _check_on_board(state: State, cell: Cell) -> None:
    if not state.board.holds(cell):
        raise RuleError(OBSTACLE_TEXTS[Obstacle.OFF_BOARD])


def _check_ground(state: State, cell: Cell) -> None:
    _check_on_board(state, cell)
    if cell in state.board.blocked:
        raise RuleError(OBSTACLE_TEXTS[Obstacle.BLOCKED])


def _check_fort(state: State, fort: Fort) -> None:
    _check_ground(state, fort.at)
    if fort.owner is not None:
        require(fort.owner, state.sides, "owner")
    if sum(other.at == fort.at for other in state.forts.values()) > 1:
        raise RuleError(gettext_noop("Another fortification stands in the same cell."))
    for unit in fort.sieges:
        require(unit, state.units(), "sieges")
        require(unit, state.squads, "sieges")
        if not adjacent(state.squads[unit].at, fort.at):
            raise RuleError(gettext_noop("Only an adjacent fortification can be besieged."))


def _check_army(state: State, squad: Squad, army: str) -> None:
    require(army, state.squads, "army")
    commander, members = state.squads[army], state.members(army)
    if commander.army != army or army not in state.seniors(members) or len(members) < 2:
        raise RuleError(gettext_noop("An army is two or more squads, led by its highest rank."))
    if (squad.side, squad.at, squad.morale) != (commander.side, commander.at, commander.morale):
        raise RuleError(gettext_noop("An army's squads share one side, one cell and one morale."))


def _check_battle(state: State, battle: Battle, engaged: Counter[str]) -> None:
    for unit in (battle.attacker, *battle.defenders):
        require(unit, state.units())
    defenders = state.enemies_at(battle.at, battle.attacking_side)
    if not (
        adjacent(battle.origin, battle.at)
        and state.squads[battle.attacker].at in (battle.origin, battle.at)
        and battle.defenders == defenders
        and len({state.squads[unit].side for unit in defenders}) == 1
        and all(engaged[key] == 1 for key in battle.squads)
    ):
        raise RuleError(gettext_noop("The squads do not stand as this battle needs."))
