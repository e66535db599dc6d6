"""A master's change to one squad, worked through the rules so that its army and log follow."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.core.refusals import Refusal
from campaign.rules import grid
from campaign.rules.grid import Squad, State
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
