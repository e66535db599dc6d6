"""The second half of a turn: results, clearing the field, and sieges (G10–G12)."""

from collections.abc import Iterable, Mapping

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.grid import events
from campaign.rules.grid.board import Cell, adjacent, heading, ways_out
from campaign.rules.grid.chronicle import Chronicle
from campaign.rules.grid.events import Change, GridEvent, Movement
from campaign.rules.grid.movement import TurnInProgress
from campaign.rules.grid.reports import GridReport, Losses, check_report, result_of
from campaign.rules.grid.state import Battle, State
from campaign.rules.grid.terms import RANKS, SIEGE_TURNS, Cause, Rank, Result, seniority
from campaign.rules.schema import located

_REWARDS = {Result.VICTORY: Change(Cause.VICTORY, +1), Result.ROUT: Change(Cause.ROUT, +2)}


def check_reports(turn: TurnInProgress, reports: Mapping[str, GridReport]) -> None:
    for attacker, report in reports.items():
        with located(attacker):
            if attacker not in turn.battles:
                raise RuleError(gettext_noop("No battle of this turn has that attacker."))
            check_report(turn.state, turn.battles[attacker], report)


def close(
    turn: TurnInProgress, reports: Mapping[str, GridReport]
) -> tuple[State, tuple[GridEvent, ...]]:
    """The next turn's position, and the events that follow `turn.events`.

    `reports` go by attacker. A battle without one is carried over, with its squads held in it.
    """
    check_reports(turn, reports)
    closing = _Closing(turn)
    for attacker, battle in turn.battles.items():
        closing.step += 1
        if attacker in reports:
            closing.settle(battle, reports[attacker])
        else:
            closing.record(events.BattleCarried(rule="G10", squads=battle.squads, battle=battle))
    for attacker, battle in turn.battles.items():
        if attacker in reports:
            closing.step += 1
            closing.clear(battle, reports[attacker].winner)
    closing.step += 1
    closing.press_sieges()
    closing.record(events.TurnClosed(rule="G15", turn=turn.state.turn))
    return closing.state, tuple(closing.events)


class _Closing(Chronicle):
    def __init__(self, turn: TurnInProgress) -> None:
        super().__init__(turn.state, step=len(turn.initiative) + 1)
        self.places = turn.places

    def in_order(self, units: Iterable[str]) -> list[str]:
        # Reinforcements that came after movement have no place, and go last.
        return sorted(units, key=lambda unit: (self.places.get(unit, len(self.places)), unit))

    def settle(self, battle: Battle, report: GridReport) -> None:
        result = result_of(self.state, battle, report)
        self.record(
            events.BattleEnded(
                rule="G10", squads=battle.squads, battle=battle, winner=report.winner, result=result
            )
        )
        for unit in self.in_order({squad.unit for squad in self.state.fighters(battle)}):
            members = self.state.members(unit)
            changes = [c for key in members for c in self.bleed(key, report.losses.get(key))]
            if self.state.squads[unit].side == report.winner:
                changes.append(_REWARDS[result])
                for key in members:
                    self.promote(key, _REWARDS[result])
            if changes:
                self.change_morale(unit, "G10", *changes)
            self.muster(unit)

    def bleed(self, squad: str, losses: Losses | None) -> list[Change]:
        """Take a squad's losses, and give what they do to morale."""
        before = self.state.squads[squad]
        if not losses or losses.taken_by(before) == before:
            return []
        self.record(events.LossesTaken(rule="G10", squads=(squad,), losses=losses))
        if losses.officer:
            self.record(
                events.RankChanged(
                    rule="G10",
                    squads=(squad,),
                    before=before.rank,
                    after=None,
                    cause=Cause.OFFICER_LOST,
                )
            )
        blows = {Cause.OFFICER_LOST: losses.officer, Cause.STANDARD_LOST: losses.standard}
        return [Change(cause, -1) for cause, happened in blows.items() if happened]

    def promote(self, key: str, reward: Change) -> None:
        squad = self.state.squads[key]
        if squad.rank in (None, Rank.MAJOR):
            return
        if squad.wins + 1 < self.state.rules.wins_per_rank:
            self.record(events.WinCounted(rule="G10", squads=(key,), wins=squad.wins + 1))
            return
        rank, cause = RANKS[seniority(squad.rank)], Cause(reward.cause)
        self.record(
            events.RankChanged(
                rule="G10", squads=(key,), before=squad.rank, after=rank, cause=cause
            )
        )

    def clear(self, battle: Battle, winner: str | None) -> None:
        if len({self.state.squads[unit].side for unit in self.state.units_at(battle.at)}) < 2:
            return
        if winner == battle.attacking_side:
            self.drive_out(battle.at, winner, heading(battle.origin, battle.at), "G11")
        else:
            self.drive_out(
                battle.at, battle.defending_side, heading(battle.at, battle.origin), "G11"
            )

    def drive_out(self, cell: Cell, holder: str, away: Cell, rule: str) -> None:
        for unit in self.in_order(self.state.enemies_at(cell, holder)):
            if to := self.state.first_free(ways_out(cell, away), self.state.squads[unit].side):
                self.move(unit, to, Movement.DRIVEN_OUT, rule)
            else:
                self.lift_sieges(unit)
                self.record(events.Gone(rule=rule, squads=self.state.members(unit), prisoners=True))

    def press_sieges(self) -> None:
        besiegers = {unit for fort in self.state.forts.values() for unit in fort.sieges}
        fallen: dict[str, str] = {}
        for unit in self.in_order(besiegers):
            for fort in self.state.sieges_of(unit):
                if self.press(unit, fort):
                    fallen.setdefault(fort, unit)
        # Noted first, because a besieger may itself be turned out of a fortification.
        takers = {fort: self.state.squads[unit] for fort, unit in fallen.items()}
        for fort, taker in takers.items():
            self.record(
                events.FortTaken(
                    rule="G12",
                    squads=self.state.members(taker.id),
                    unit=taker.id,
                    fort=fort,
                    side=taker.side,
                    former_owner=self.state.forts[fort].owner,
                )
            )
        for fort, taker in takers.items():
            cell = self.state.forts[fort].at
            self.drive_out(cell, taker.side, heading(taker.at, cell), "G12")

    def press(self, unit: str, key: str) -> bool:
        """Count a turn of one siege, and say whether it is complete."""
        squad, fort = self.state.squads.get(unit), self.state.forts[key]
        if not (
            squad
            and squad.rank == Rank.MAJOR
            and squad.side != fort.owner
            and adjacent(squad.at, fort.at)
        ):
            self.lift_siege(unit, key)
            return False
        turns = fort.sieges[unit] + 1
        # A carried battle must stay as it is, and may yet cost the besieger its Major.
        held = any(map(self.state.battle_of, (unit, *self.state.units_at(fort.at))))
        if turns >= SIEGE_TURNS and held:
            return False
        squads = self.state.members(unit)
        self.record(events.Besieged(rule="G12", squads=squads, unit=unit, fort=key, turns=turns))
        return turns >= SIEGE_TURNS
