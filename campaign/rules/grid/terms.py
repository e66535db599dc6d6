"""The game's words, and the table of actions."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.rules.errors import gettext_noop

MIN_MORALE, MAX_MORALE = -5, 5
SIEGE_TURNS = 3


class Rank(StrEnum):
    SERGEANT = "sergeant"
    LIEUTENANT = "lieutenant"
    CAPTAIN = "captain"
    MAJOR = "major"


RANKS = tuple(Rank)
RANK_NAMES = {
    Rank.SERGEANT: gettext_noop("Sergeant"),
    Rank.LIEUTENANT: gettext_noop("Lieutenant"),
    Rank.CAPTAIN: gettext_noop("Captain"),
    Rank.MAJOR: gettext_noop("Major"),
}


def seniority(rank: Rank | None) -> int:
    """A rank as a number, from 0 for no officer to 4 for a Major."""
    return RANKS.index(rank) + 1 if rank else 0


def bounded(morale: int) -> int:
    return max(MIN_MORALE, min(MAX_MORALE, morale))


class Phase(StrEnum):
    TERRAIN = "terrain"
    SHOOTING = "shooting"
    MELEE = "melee"


PHASE_NAMES = {
    Phase.TERRAIN: gettext_noop("Terrain phase"),
    Phase.SHOOTING: gettext_noop("Shooting phase"),
    Phase.MELEE: gettext_noop("Melee phase"),
}


class Result(StrEnum):
    DRAW = "draw"
    VICTORY = "victory"
    ROUT = "rout"


class Kind(StrEnum):
    TURN = "turn"
    OPTION = "option"
    REACTION = "reaction"


class Action(StrEnum):
    MOVE = "move"
    ATTACK = "attack"
    REST = "rest"
    RETREAT = "retreat"
    PURSUIT = "pursuit"
    FORCED_MARCH = "forced_march"
    ONSLAUGHT = "onslaught"
    SIEGE = "siege"
    BREAKTHROUGH = "breakthrough"
    FLIGHT = "flight"
    MERGE = "merge"
    SPLIT = "split"


@dataclass(frozen=True, slots=True)
class Terms:
    name: str
    kind: Kind
    needs: Rank | None
    morale: int = 0
    cells: int = 0  # how many an order for it names
    skips: Phase | None = None


ACTIONS = {
    Action.MOVE: Terms(gettext_noop("Move"), Kind.TURN, Rank.SERGEANT, cells=1),
    Action.ATTACK: Terms(gettext_noop("Attack"), Kind.TURN, Rank.SERGEANT, cells=1),
    Action.REST: Terms(gettext_noop("Rest"), Kind.TURN, Rank.SERGEANT, +1),
    Action.RETREAT: Terms(gettext_noop("Retreat"), Kind.REACTION, Rank.LIEUTENANT, -1),
    Action.PURSUIT: Terms(gettext_noop("Pursuit"), Kind.OPTION, Rank.LIEUTENANT, -1),
    Action.FORCED_MARCH: Terms(gettext_noop("Forced march"), Kind.TURN, Rank.CAPTAIN, -2, cells=2),
    Action.ONSLAUGHT: Terms(
        gettext_noop("Onslaught"), Kind.OPTION, Rank.CAPTAIN, -2, skips=Phase.SHOOTING
    ),
    Action.SIEGE: Terms(gettext_noop("Siege"), Kind.TURN, Rank.MAJOR, -3),
    Action.BREAKTHROUGH: Terms(
        gettext_noop("Breakthrough"), Kind.OPTION, Rank.MAJOR, -3, skips=Phase.TERRAIN
    ),
    Action.FLIGHT: Terms(gettext_noop("Flight"), Kind.REACTION, None, -2),
    Action.MERGE: Terms(gettext_noop("Merge"), Kind.TURN, None),
    Action.SPLIT: Terms(gettext_noop("Split"), Kind.TURN, None),
}


class Cause(StrEnum):
    """Why morale or rank changed, where it was not an action's price."""

    FAVOUR = "favour"
    OFFICER_LOST = "officer_lost"
    STANDARD_LOST = "standard_lost"
    VICTORY = "victory"
    ROUT = "rout"
    MASTER = "master"


CAUSE_NAMES: dict[Action | Cause, str] = {
    **{action: terms.name for action, terms in ACTIONS.items()},
    Cause.FAVOUR: gettext_noop("A Lady's favour"),
    Cause.OFFICER_LOST: gettext_noop("Officer lost"),
    Cause.STANDARD_LOST: gettext_noop("Standard-bearer lost"),
    Cause.VICTORY: gettext_noop("Victory"),
    Cause.ROUT: gettext_noop("Rout"),
    Cause.MASTER: gettext_noop("A master's decision"),
}


class Obstacle(StrEnum):
    """Why a lawful order came to nothing."""

    OFF_BOARD = "off_board"
    BLOCKED = "blocked"
    FOREIGN_FORT = "foreign_fort"
    BATTLE_THERE = "battle_there"
    LOW_MORALE = "low_morale"
    NO_ENEMY = "no_enemy"
    NO_ROOM = "no_room"
    IN_BATTLE = "in_battle"
    GAVE_WAY = "gave_way"
    NO_FORT = "no_fort"
    OWN_FORT = "own_fort"
    ALREADY_BESIEGED = "already_besieged"
    NO_PARTNER = "no_partner"


OBSTACLE_TEXTS = {
    Obstacle.OFF_BOARD: gettext_noop("The cell is off the board."),
    Obstacle.BLOCKED: gettext_noop("The cell is blocked."),
    Obstacle.FOREIGN_FORT: gettext_noop("Only a siege takes a fortification."),
    Obstacle.BATTLE_THERE: gettext_noop("A squad in that cell is already in a battle."),
    Obstacle.LOW_MORALE: gettext_noop("At morale −5 a squad can only defend."),
    Obstacle.NO_ENEMY: gettext_noop("There is no enemy in that cell."),
    Obstacle.NO_ROOM: gettext_noop("There is no free cell to go to."),
    Obstacle.IN_BATTLE: gettext_noop("The squad is in a battle."),
    Obstacle.GAVE_WAY: gettext_noop("The squad has already retreated or fled this turn."),
    Obstacle.NO_FORT: gettext_noop("There is no fortification next to the squad."),
    Obstacle.OWN_FORT: gettext_noop("The fortification already belongs to the squad's side."),
    Obstacle.ALREADY_BESIEGED: gettext_noop("The squad already besieges this fortification."),
    Obstacle.NO_PARTNER: gettext_noop("There is nobody in this cell to merge with."),
}
