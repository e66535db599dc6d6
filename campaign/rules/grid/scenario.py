"""A scenario's starting position to a State, and back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from campaign.rules import codec
from campaign.rules.grid.board import Board
from campaign.rules.grid.house_rules import Rules
from campaign.rules.grid.schema import CarriedEntry, GridScenario, SquadEntry
from campaign.rules.grid.soundness import check_state
from campaign.rules.grid.state import Battle, Fort, Side, Soldier, Squad, State
from campaign.rules.grid.terms import bounded
from campaign.rules.scenario import FORMAT
from campaign.rules.schema import parse, require

_USUAL_HITS = 3


def from_scenario(document: Mapping[str, Any]) -> State:
    """The position before any of the document's `turns`."""
    return opening_of(parse(GridScenario, document))


def opening_of(scenario: GridScenario) -> State:
    board, rules = scenario.board, scenario.rules
    commanders = {entry.army for entry in scenario.squads.values()}
    state = State(
        board=Board(board.width, board.height, board.blocked, board.terrain),
        sides={key: Side(**dict(side)) for key, side in scenario.sides.items()},
        squads={
            key: _squad(key, entry, rules, commands=key in commanders)
            for key, entry in scenario.squads.items()
        },
        forts={key: Fort(**dict(fort)) for key, fort in board.forts.items()},
        rules=rules,
        turn=scenario.turn,
    )
    for key, squad in state.squads.items():
        require(squad.unit, state.squads, "squads", key, "army")
    battles = tuple(_battle(state, key, entry) for key, entry in scenario.carried.items())
    state = replace(state, battles=battles)
    check_state(state)
    return state


def _squad(key: str, entry: SquadEntry, rules: Rules, *, commands: bool) -> Squad:
    soldiers = [Soldier(min(_USUAL_HITS, rules.max_hits))]
    if entry.soldiers is not None:
        soldiers = [
            Soldier(rules.max_hits if one.hits is None else one.hits, one.name)
            for one in entry.soldiers
        ]
    return Squad(
        id=key,
        side=entry.side,
        at=entry.at,
        rank=entry.rank,
        morale=bounded(entry.morale + (entry.favour and not entry.favoured)),
        standard=entry.standard,
        soldiers=tuple(soldiers),
        virtual=entry.virtual,
        army=entry.army or (key if commands else None),
        wins=entry.wins,
        favoured=entry.favour or entry.favoured,
        name=entry.name,
        officer_name=entry.officer_name if entry.rank else "",
        bearer_name=entry.bearer_name if entry.standard else "",
    )


def _battle(state: State, attacker: str, entry: CarriedEntry) -> Battle:
    require(attacker, state.squads, "carried")
    side = state.squads[attacker].side
    defenders = state.enemies_at(entry.at, side)
    return Battle(
        attacker=attacker,
        defenders=defenders,
        attacking_side=side,
        defending_side=state.squads[defenders[0]].side if defenders else side,
        squads=tuple(sorted(key for unit in (attacker, *defenders) for key in state.members(unit))),
        **dict(entry),
    )


def to_scenario(state: State) -> dict[str, Any]:
    """JSON data from which `from_scenario` gives the same position."""
    data = codec.dump(state)
    for squad in data["squads"].values():
        del squad["id"]
        squad["soldiers"] = [one if one["name"] else one["hits"] for one in squad["soldiers"]]
    return {
        "ruleset": "grid",
        "format": FORMAT,
        "rules": data["rules"],
        "board": {**data["board"], "forts": data["forts"]},
        "sides": data["sides"],
        "squads": data["squads"],
        "turn": state.turn,
        "carried": {
            battle["attacker"]: {key: battle[key] for key in CarriedEntry.model_fields}
            for battle in data["battles"]
        },
    }
