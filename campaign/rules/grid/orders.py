"""An order, and the one check that both the order form and the engine put it to (G4)."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.grid.board import Cell, adjacent
from campaign.rules.grid.state import Squad, State
from campaign.rules.grid.terms import ACTIONS, RANK_NAMES, Action, Kind, seniority


@dataclass(frozen=True, slots=True)
class Order:
    """A unit's order. `cells` holds one cell for a Move or an Attack, two for a Forced march."""

    action: Action | None = None
    cells: tuple[Cell, ...] = ()
    fort: str | None = None
    commander: str | None = None  # who should lead after a Merge, among equals
    options: tuple[Action, ...] = ()
    reaction: Action | None = None


class Reason(StrEnum):
    NO_SQUAD = "no_squad"
    NOT_COMMANDER = "not_commander"
    IN_BATTLE = "in_battle"
    MALFORMED = "malformed"
    RANK = "rank"
    HAS_OFFICER = "has_officer"
    NOT_AN_ARMY = "not_an_army"
    CELL_NOT_ADJACENT = "cell_not_adjacent"
    FORT_NOT_ADJACENT = "fort_not_adjacent"


_TEXTS = {
    Reason.NO_SQUAD: gettext_noop("There is no such squad."),
    Reason.NOT_COMMANDER: gettext_noop("An army takes orders only through its commander."),
    Reason.IN_BATTLE: gettext_noop("The squad is held in a battle that has no report yet."),
    Reason.MALFORMED: gettext_noop("The parts of this order do not fit together."),
    Reason.RANK: gettext_noop("%(action)s needs the rank of %(rank)s."),
    Reason.HAS_OFFICER: gettext_noop("A squad with an officer cannot flee."),
    Reason.NOT_AN_ARMY: gettext_noop("Only an army can split."),
    Reason.CELL_NOT_ADJACENT: gettext_noop("%(action)s must name an adjacent cell."),
    Reason.FORT_NOT_ADJACENT: gettext_noop("Only an adjacent fortification can be besieged."),
}


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason
    action: Action | None = None

    def error(self) -> RuleError:
        """The reason in words: `refusal.error().render(gettext)`."""
        words = {}
        if self.action:
            terms = ACTIONS[self.action]
            words["action"] = RuleError(terms.name)
            if terms.needs:
                words["rank"] = RuleError(RANK_NAMES[terms.needs])
        return RuleError(_TEXTS[self.reason], **words)


def check_order(state: State, unit: str, order: Order) -> Refusal | None:
    if refusal := check_unit(state, unit):
        return refusal
    if not _well_formed(order):
        return Refusal(Reason.MALFORMED)
    squad = state.squads[unit]
    for part in (order.action, *order.options, order.reaction):
        if part and (refusal := check_action(squad, part)):
            return refusal
    if not all(adjacent(*step) for step in pairwise((squad.at, *order.cells))):
        return Refusal(Reason.CELL_NOT_ADJACENT, order.action)
    if order.fort is not None and order.fort not in forts_beside(state, squad):
        return Refusal(Reason.FORT_NOT_ADJACENT, order.action)
    return None


def check_unit(state: State, unit: str) -> Refusal | None:
    """Whether this id can be given any order at all."""
    if unit not in state.squads:
        return Refusal(Reason.NO_SQUAD)
    if state.squads[unit].unit != unit:
        return Refusal(Reason.NOT_COMMANDER)
    return Refusal(Reason.IN_BATTLE) if state.battle_of(unit) else None


def check_action(commander: Squad, action: Action) -> Refusal | None:
    if seniority(commander.rank) < seniority(ACTIONS[action].needs):
        return Refusal(Reason.RANK, action)
    if action == Action.FLIGHT and commander.rank:
        return Refusal(Reason.HAS_OFFICER, action)
    if action == Action.SPLIT and not commander.army:
        return Refusal(Reason.NOT_AN_ARMY, action)
    return None


def forts_beside(state: State, squad: Squad) -> tuple[str, ...]:
    return tuple(sorted(key for key, fort in state.forts.items() if adjacent(squad.at, fort.at)))


def _well_formed(order: Order) -> bool:
    slots = [(order.action, Kind.TURN), (order.reaction, Kind.REACTION)]
    slots += [(option, Kind.OPTION) for option in order.options]
    return (
        all(ACTIONS[part].kind == kind for part, kind in slots if part)
        and len(order.cells) == (ACTIONS[order.action].cells if order.action else 0)
        and (order.fort is not None) == (order.action == Action.SIEGE)
        and (order.commander is None or order.action == Action.MERGE)
    )
