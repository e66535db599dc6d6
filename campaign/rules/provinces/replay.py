"""Play a province war's scenario."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from campaign.rules import invasion, score
from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.events import Event
from campaign.rules.invasion.events import Fought
from campaign.rules.invasion.stages import Outcome
from campaign.rules.provinces.briefing import check_half
from campaign.rules.provinces.events import (
    GiftRefused,
    OrderRefused,
    RecruitRefused,
    RegroupRefused,
    ShiftRefused,
)
from campaign.rules.provinces.judging import Judgement, judge
from campaign.rules.provinces.orders import Orders
from campaign.rules.provinces.points_events import PurchaseRefused, TransferRefused
from campaign.rules.provinces.reports import Half, ProvinceReport, Verdict
from campaign.rules.provinces.scenario import ProvincesScenario, read_scenario, to_state
from campaign.rules.provinces.scenario_turns import BattleEntry, TurnEntry
from campaign.rules.provinces.score import scores
from campaign.rules.provinces.scouting import commit_ambush
from campaign.rules.provinces.state import Battle, State, TurnInProgress
from campaign.rules.provinces.turn import close, move
from campaign.rules.provinces.views import View, side_views
from campaign.rules.scenario import turn_dice
from campaign.rules.schema import located


def replay(document: Mapping[str, Any]) -> dict[str, Any]:
    return play(read_scenario(document)).output()


def play(scenario: ProvincesScenario) -> "Game":
    """Play the scenario's turns, as far as they are reported."""
    game = Game(scenario)
    for index, turn in enumerate(scenario.turns):
        with located("turns", index):
            if not game.play_turn(turn):
                break
    return game


class Game:
    """A scenario being played.

    `battles`, `judgements`, `refused` and `events` are those of the last turn played.
    """

    def __init__(self, scenario: ProvincesScenario) -> None:
        self.seed = scenario.seed
        self.state = to_state(scenario)
        self.last_turn: int | None = None
        self.battles: dict[str, Battle] = {}
        self.judgements: dict[str, Judgement] = {}
        self.refused: set[str] = set()
        self.events: tuple[Event, ...] = ()
        rules = self.state.world.rules.invasion
        self.ladders = dict.fromkeys(scenario.invasions, invasion.start(rules))
        self._climb({province: entry.battles for province, entry in scenario.invasions.items()})

    def play_turn(self, turn: TurnEntry) -> bool:
        """Play one turn, and say whether it could be closed."""
        rules = self.state.world.rules
        self.last_turn = self.state.turn
        dice = turn_dice(self.seed, self.state.turn, turn.dice)
        sheets = _Sheets(self.state, turn)
        progress = move(self.state, sheets.by_side, dice)
        self.refused = sheets.refused(progress.events)
        self.ladders |= dict.fromkeys(progress.opened_invasions, invasion.start(rules.invasion))
        self.state = progress.state
        games = self._climb(turn.invasions)

        reports, self.judgements, wounded = {}, {}, turn.wounded()
        for province, entry in turn.battles.items():
            with located("battles", province):
                progress = _spring_ambush(progress, province, entry)
                is_blank = rules.in_points and entry.result is None and entry.winner is None
                if province in progress.battles and not is_blank:
                    reports[province] = _report(progress, province, entry, wounded)
                    self.judgements[province] = judge(
                        rules, progress.battles[province], reports[province]
                    )
        for province in turn.carry:
            with located("carry", province):
                _battle(progress, province)
        self.state, self.battles, self.events = progress.state, progress.battles, progress.events

        unreported = self.battles.keys() - reports.keys() - set(turn.carry)
        if unreported or any(judgement.needs_verdict for judgement in self.judgements.values()):
            return False
        statuses = {province: ladder.status for province, ladder in self.ladders.items()}
        closed = close(
            progress,
            reports,
            dice,
            carry=turn.carry,
            invasions=statuses,
            dealings=turn.dealings(),
            invasion_games=games,
        )
        self.state, self.events = closed.state, self.events + closed.events
        self.ladders = {province: self.ladders[province] for province in self.state.invasions}
        return True

    def output(self) -> dict[str, Any]:
        state = self.state
        return {
            "turn": state.turn,
            "owners": {province: state.owners.get(province) for province in state.world.provinces},
            **_troops_output(state),
            "score": scores(state),
            "treasury": {key: side.treasury for key, side in state.sides.items()},
            "battles": {
                province: _battle_output(battle, self.judgements.get(province))
                for province, battle in self.battles.items()
            },
            "refused": sorted(self.refused),
            "pacts": {
                ".".join(pact.sides): {"kind": pact.kind.value, "until": pact.until}
                for pact in state.pacts
            },
            "views": {
                side: _view_output(view, self.last_turn) for side, view in side_views(state).items()
            },
            "invasions": {
                province: {"invader": war.invader, "defender": war.defender}
                | invasion.summary(self.ladders[province])
                for province, war in state.invasions.items()
            },
        }

    def _climb(self, battles: Mapping[str, Iterable[invasion.BattleEntry]]) -> list[score.Game]:
        """Play the invasions' battles, and give those that were games."""
        games = []
        for province, entries in battles.items():
            for index, entry in enumerate(entries):
                with located("invasions", province, index):
                    if province not in self.ladders:
                        raise RuleError(gettext_noop("There is no invasion here."))
                    self.ladders[province], events = entry.play(self.ladders[province])
                war = self.state.invasions[province]
                winners = {Outcome.INVADER: war.invader, Outcome.DEFENDER: war.defender}
                games += [
                    score.Game((war.invader, war.defender), winners.get(event.outcome))
                    for event in events
                    if isinstance(event, Fought)
                ]
        return games


class _Sheets:
    """A scenario's turn as each side's orders.

    A scenario's orders name no side, so each goes to every side that may have its piece.
    """

    def __init__(self, state: State, turn: TurnEntry) -> None:
        self.turn = turn
        self.in_points = state.world.rules.in_points
        self.armies = {key: {army.side} for key, army in state.armies.items()}
        self.regiments = {k: {army.side} for army in state.armies.values() for k in army.regiments}
        for entry in turn.recruit:
            self.armies.setdefault(entry.army, set()).add(entry.side)
            if entry.regiment:
                self.regiments.setdefault(entry.regiment, set()).add(entry.side)
        # By side, the number of each of its transfers in the turn's list.
        self.transfers: dict[str, list[int]] = {side: [] for side in state.sides}
        for number, transfer in enumerate(turn.transfer, 1):
            givers = self.armies.get(transfer.source, set()) & state.sides.keys()
            self.armies.setdefault(transfer.to, set()).update(givers)
            for side in givers:
                self.transfers[side].append(number)
        for regiment, army in turn.regroup.items():
            self.armies.setdefault(army, set()).update(self.regiments.get(regiment, ()))
        self.shifts = [entry.shift() for entry in turn.shift]
        for shift in self.shifts:
            if shift.army:
                sides = self.regiments.get(shift.regiment, set())
                self.armies.setdefault(shift.army, set()).update(sides)
                self.regiments.setdefault(shift.into, set()).update(sides)
        self.by_side = {side: self._sheet(side) for side in state.sides}

    def refused(self, events: tuple[Event, ...]) -> set[str]:
        """The ids of the orders that were refused to every side they went to."""
        sheets = self.by_side.values()
        orders = Counter(army for sheet in sheets for army in sheet.armies)
        orders.subtract(event.army for event in events if isinstance(event, OrderRefused))
        moves = Counter(regiment for sheet in sheets for regiment in sheet.regroup)
        moves.subtract(event.regiment for event in events if isinstance(event, RegroupRefused))
        shifts = Counter(shift for sheet in sheets for shift in sheet.shifts)
        shifts.subtract(event.shift for event in events if isinstance(event, ShiftRefused))
        return {
            *(shift.regiment for shift in self.shifts if not shifts[shift]),
            *(army for army in self.turn.orders if not orders[army]),
            *(regiment for regiment in self.turn.regroup if not moves[regiment]),
            *(event.recruit.regiment for event in events if isinstance(event, RecruitRefused)),
            *(event.gift.key for event in events if isinstance(event, GiftRefused)),
            *(e.regiment for e in self.turn.recruit if e.regiment and e.side not in self.by_side),
            *(self._refused_points(events) if self.in_points else ()),
        }

    def _refused_points(self, events: tuple[Event, ...]) -> Iterator[str]:
        unpaid = {(e.side, e.line) for e in events if isinstance(e, PurchaseRefused)}
        lines: Counter[str] = Counter()
        for number, entry in enumerate(self.turn.recruit, 1):
            if entry.side not in self.by_side or (entry.side, lines[entry.side]) in unpaid:
                yield f"recruit.{number}"
            lines[entry.side] += 1
        made = Counter(number for numbers in self.transfers.values() for number in numbers)
        made.subtract(
            self.transfers[e.side][e.line] for e in events if isinstance(e, TransferRefused)
        )
        yield from (f"transfer.{n}" for n in range(1, len(self.turn.transfer) + 1) if not made[n])

    def _sheet(self, side: str) -> Orders:
        turn = self.turn
        bought = [entry for entry in turn.recruit if entry.side == side]
        return Orders(
            recruits=() if self.in_points else tuple(entry.recruit() for entry in bought),
            purchases=tuple(entry.purchase() for entry in bought) if self.in_points else (),
            transfers=tuple(turn.transfer[n - 1].transfer() for n in self.transfers[side]),
            regroup={k: to for k, to in turn.regroup.items() if side in self.regiments.get(k, ())},
            shifts=tuple(s for s in self.shifts if side in self.regiments.get(s.regiment, ())),
            armies={k: o.order() for k, o in turn.orders.items() if side in self.armies.get(k, ())},
            gifts=tuple(entry.gift() for entry in turn.gifts if entry.side == side),
        )


def _battle(progress: TurnInProgress, province: str) -> Battle:
    if province not in progress.battles:
        raise RuleError(gettext_noop("There is no battle in %(province)s."), province=province)
    return progress.battles[province]


def _spring_ambush(progress: TurnInProgress, province: str, entry: BattleEntry) -> TurnInProgress:
    battle = _battle(progress, province)
    if battle.awaits_commitment or (entry.ambush and not battle.ambusher):
        with located("ambush"):
            progress = commit_ambush(progress, province, entry.ambush)
    if entry.regiments or entry.verdict:
        _battle(progress, province)
    return progress


def _report(
    progress: TurnInProgress, province: str, entry: BattleEntry, wounded: dict[str, int]
) -> ProvinceReport:
    battle = progress.battles[province]
    fought = {key for troops in battle.forces.values() for key in troops}
    if absent := entry.regiments.keys() - fought:
        text = gettext_noop("Regiment %(regiment)s is not in this battle.")
        raise RuleError(text, regiment=min(absent))
    if strangers := {*entry.withdraw, *entry.refuge} - battle.forces.keys():
        raise RuleError(gettext_noop("%(side)s is not in this battle."), side=min(strangers))
    halves = {
        party: Half(
            regiments={
                key: each.report() for key, each in entry.regiments.items() if key in troops
            },
            crossed=entry.crossed,
            withdraw=party in entry.withdraw,
            refuge=entry.refuge.get(party),
        )
        for party, troops in battle.forces.items()
    }
    for party, half in halves.items():
        check_half(progress, province, party, half)
    return ProvinceReport(
        halves=halves,
        verdict=_verdict(entry),
        wounded={key: wounded[key] for key in fought if key in wounded},
    )


def _verdict(entry: BattleEntry) -> Verdict | None:
    if entry.winner and not entry.result:
        raise RuleError(gettext_noop("A winner needs a result: a Victory or a Rout."))
    given = entry.verdict or entry
    return Verdict(given.result, given.winner) if given.result else None


def _troops_output(state: State) -> dict[str, Any]:
    if state.world.rules.in_points:
        armies = {
            key: {"at": army.at, "points": army.points, "hidden": army.hidden}
            for key, army in state.armies.items()
        }
        return {"armies": armies}
    regiments = {
        key: {"at": army.at, "count": regiment.count, "hidden": army.hidden, "army": name}
        for name, army in state.armies.items()
        for key, regiment in army.regiments.items()
    }
    return {"regiments": regiments}


def _battle_output(battle: Battle, judgement: Judgement | None) -> dict[str, Any]:
    return {
        "kind": battle.kind.value,
        "parties": list(battle.parties),
        "attacker": battle.attacker,
        "carried": battle.carried,
        "values": battle.values,
        **({"table": battle.table} if battle.table else {}),
        **({"losses": judgement.losses} if judgement else {}),
        "result": judgement.result.value if judgement and judgement.result else None,
        "winner": judgement.winner if judgement else None,
    }


def _view_output(view: View, turn: int | None) -> dict[str, Any]:
    return {
        "owners": {province: owner or "none" for province, owner in view.owners.items()},
        "forces": {province: list(parties) for province, parties in view.forces.items()},
        "scouted": {
            province: {
                "parties": list(seen.parties),
                "headcount": seen.headcount,
                "units": seen.units,
            }
            for province, seen in sorted(view.scouted.items())
            if seen.turn == turn
        },
    }
