"""Play a grid scenario."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaign.rules import codec
from campaign.rules.dice import Dice
from campaign.rules.grid.aftermath import check_reports, close
from campaign.rules.grid.movement import TurnInProgress, move
from campaign.rules.grid.reports import GridReport, result_of
from campaign.rules.grid.scenario import opening_of
from campaign.rules.grid.schema import GridScenario, TurnEntry
from campaign.rules.grid.state import Battle, Squad, State
from campaign.rules.scenario import turn_dice
from campaign.rules.schema import located, parse, require


@dataclass(frozen=True, slots=True)
class Played:
    """Where a scenario's turns lead. `turn` and `reports` are those of the last one played."""

    state: State
    turn: TurnInProgress | None = None
    reports: Mapping[str, GridReport] = field(default_factory=dict)
    stopped: bool = False  # after movement, for want of a report


def play(document: Mapping[str, Any]) -> Played:
    scenario = parse(GridScenario, document)
    played = Played(opening_of(scenario))
    for index, entry in enumerate(scenario.turns):
        with located("turns", index):
            played = _play_turn(played.state, entry, scenario.seed)
        if played.stopped:
            break
    return played


def _play_turn(state: State, entry: TurnEntry, seed: str) -> Played:
    dice = turn_dice(seed, state.turn, entry.dice)
    if entry.seed is not None:
        dice = Dice(entry.seed, entry.dice)
    turn = move(state, {unit: one.order() for unit, one in entry.orders.items()}, dice)
    reports = {attacker: one.report() for attacker, one in entry.battles.items()}
    with located("battles"):
        check_reports(turn, reports)
    for attacker in entry.carry_over:
        require(attacker, turn.battles, "carry_over")
    if turn.battles.keys() - reports.keys() - set(entry.carry_over):
        return Played(turn.state, turn, reports, stopped=True)
    return Played(close(turn, reports)[0], turn, reports)


def replay(document: Mapping[str, Any]) -> dict[str, Any]:
    played = play(document)
    state, turn = played.state, played.turn
    battles = {}
    if turn:
        battles = {
            attacker: _battle(turn.state, battle, played.reports.get(attacker))
            for attacker, battle in turn.battles.items()
        }
    return {
        "squads": {key: _squad(squad) for key, squad in sorted(state.squads.items())},
        "forts": {key: fort.owner for key, fort in state.forts.items()},
        "sieges": {key: dict(fort.sieges) for key, fort in state.forts.items() if fort.sieges},
        "battles": battles,
        "initiative": list(turn.initiative) if turn else [],
        "refused": list(turn.refused) if turn else [],
    }


def _squad(squad: Squad) -> dict[str, Any]:
    data = codec.dump(squad)
    shown = {key: data[key] for key in ("at", "morale", "rank", "standard", "virtual", "army")}
    return {**shown, "soldiers": [soldier.hits for soldier in squad.soldiers]}


def _battle(state: State, battle: Battle, report: GridReport | None) -> dict[str, Any]:
    data = codec.dump(battle)
    shown = {key: data[key] for key in ("at", "defenders", "phases")}
    if report is None:
        return {**shown, "result": None, "winner": None}
    return {**shown, "result": result_of(state, battle, report).value, **codec.dump(report)}
