"""What a master grants outside a turn. Each gives the new position and events for the log."""

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.grid.chronicle import Chronicle
from campaign.rules.grid.events import Change, Favoured, GridEvent, RankChanged
from campaign.rules.grid.state import Squad, State
from campaign.rules.grid.terms import Cause, Rank

Granted = tuple[State, tuple[GridEvent, ...]]


def grant_favour(state: State, key: str) -> Granted:
    """G2: give a squad a Lady's favour, which adds 1 to its morale once."""
    squad, chronicle = _squad(state, key), Chronicle(state)
    if squad.favoured:
        raise RuleError(gettext_noop("A squad gains from a Lady's favour only once."))
    chronicle.record(Favoured(rule="G2", squads=(key,)))
    chronicle.change_morale(squad.unit, "G2", Change(Cause.FAVOUR, +1))
    return chronicle.state, tuple(chronicle.events)


def adjust_morale(state: State, key: str, amount: int) -> Granted:
    chronicle = Chronicle(state)
    chronicle.change_morale(_squad(state, key).unit, "G2", Change(Cause.MASTER, amount))
    return chronicle.state, tuple(chronicle.events)


def appoint(state: State, key: str, rank: Rank | None) -> Granted:
    """Give a squad an officer, or take him away. Its army may get a new commander."""
    squad, chronicle = _squad(state, key), Chronicle(state)
    if state.battle_of(key):
        raise RuleError(gettext_noop("The squad is held in a battle that has no report yet."))
    chronicle.record(
        RankChanged(rule="G1", squads=(key,), before=squad.rank, after=rank, cause=Cause.MASTER)
    )
    chronicle.muster(squad.unit)
    return chronicle.state, tuple(chronicle.events)


def _squad(state: State, key: str) -> Squad:
    if key not in state.squads:
        raise RuleError(gettext_noop("There is no such squad."))
    return state.squads[key]
