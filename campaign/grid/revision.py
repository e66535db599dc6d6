"""A master's change to a squad or a fortification, and what follows from it by the rules."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.core.refusals import Refusal
from campaign.grid.wording.names import Names
from campaign.rules import grid
from campaign.rules.grid import Fort, Squad, State
from campaign.rules.grid.chronicle import Chronicle
from campaign.rules.grid.events import Gone
from campaign.rules.grid.review import Granted


def revised(state: State, wanted: Squad) -> Granted:
    """The position with this squad in it, new or changed."""
    key, wanted = wanted.id, _without_spare_names(wanted)
    old = state.squads.get(key) or replace(wanted, morale=0)
    if _nameless(wanted) != _nameless(old):
        _require_out_of_battle(state, key)
    is_placed = key not in state.squads or old.at != wanted.at
    if is_placed and any(map(state.battle_of, state.units_at(wanted.at))):
        raise Refusal(_("A squad in that cell is already in a battle."))
    grid.check_squad(state, replace(wanted, army=None))

    chronicle = Chronicle(state.with_squads([replace(wanted, rank=old.rank, morale=old.morale)]))
    if is_placed:
        members = (chronicle.state.squads[each] for each in state.members(old.unit))
        chronicle.state = chronicle.state.with_squads(replace(m, at=wanted.at) for m in members)
        chronicle.lift_sieges(old.unit)
    _require_no_trespass(state, chronicle.state)
    state, events = chronicle.state, tuple(chronicle.events)
    if wanted.morale != old.morale:
        state, more = grid.adjust_morale(state, key, wanted.morale - old.morale)
        events += more
    if wanted.rank != old.rank:
        state, more = grid.appoint(state, key, wanted.rank)
        events += more
    return state, events


def without(state: State, key: str) -> Granted:
    _require_out_of_battle(state, key)
    chronicle, unit = Chronicle(state), state.squads[key].unit
    chronicle.record(Gone(rule="G1", squads=(key,), prisoners=False))
    chronicle.muster(unit)
    return chronicle.state, tuple(chronicle.events)


def fortified(state: State, key: str, wanted: Fort) -> Granted:
    """The position with this fortification in it. Nobody goes on besieging his own walls."""
    if wanted.at in state.board.blocked:
        raise Refusal(_("The cell is blocked."))
    chronicle = Chronicle(replace(state, forts={**state.forts, key: wanted}))
    _require_no_trespass(state, chronicle.state)
    for unit in wanted.sieges:
        if state.squads[unit].side == wanted.owner:
            chronicle.lift_siege(unit, key)
    return chronicle.state, tuple(chronicle.events)


def _require_no_trespass(before: State, after: State) -> None:
    """Only what the edit brings about is refused, since a scenario may start so."""
    for squad, fort in sorted(_trespasses(after) - _trespasses(before)):
        names = Names.within(after)
        text = _("%(squad)s would stand in %(fort)s, which its side does not hold.")
        raise Refusal(text % {"squad": names.squad(squad), "fort": names.fort(fort)})


def _trespasses(state: State) -> set[tuple[str, str]]:
    return {
        (squad.id, key)
        for key, fort in state.forts.items()
        for squad in state.squads.values()
        if squad.at == fort.at and squad.side != fort.owner
    }


def _without_spare_names(squad: Squad) -> Squad:
    return replace(
        squad,
        officer_name=squad.officer_name if squad.rank else "",
        bearer_name=squad.bearer_name if squad.standard else "",
    )


def _nameless(squad: Squad) -> Squad:
    soldiers = tuple(replace(soldier, name="") for soldier in squad.soldiers)
    return replace(squad, name="", officer_name="", bearer_name="", soldiers=soldiers)


def _require_out_of_battle(state: State, key: str) -> None:
    if state.battle_of(key):
        raise Refusal(_("The squad is in a battle. Change it when the turn has closed."))
