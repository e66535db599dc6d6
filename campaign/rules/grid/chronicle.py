"""The engine's working copy: a position, the events that led to it, and the common changes."""

from dataclasses import replace

from campaign.rules.grid import events
from campaign.rules.grid.board import Cell
from campaign.rules.grid.events import Change, GridEvent, Movement
from campaign.rules.grid.state import State
from campaign.rules.grid.terms import ACTIONS, Action, Obstacle, bounded


class Chronicle:
    def __init__(self, state: State, step: int = 0) -> None:
        self.state = state
        self.step = step
        self.events: list[GridEvent] = []

    def record(self, event: GridEvent) -> None:
        self.events.append(replace(event, step=self.step))
        self.state = event.apply(self.state)

    def change_morale(self, unit: str, rule: str, *changes: Change) -> None:
        before = self.state.squads[unit].morale
        after = bounded(before + sum(change.amount for change in changes))
        squads = self.state.members(unit)
        self.record(
            events.MoraleChanged(
                rule=rule, squads=squads, before=before, after=after, changes=changes
            )
        )

    def pay(self, unit: str, action: Action, rule: str) -> None:
        self.change_morale(unit, rule, Change(action, ACTIONS[action].morale))

    def fail(
        self, unit: str, action: Action, obstacle: Obstacle, rule: str, cell: Cell | None = None
    ) -> None:
        self.record(
            events.ActionFailed(
                rule=rule,
                audience=(self.state.squads[unit].side,),
                squads=self.state.members(unit),
                unit=unit,
                action=action,
                obstacle=obstacle,
                cell=cell,
            )
        )

    def move(self, unit: str, to: Cell, how: Movement, rule: str) -> None:
        squads, origin = self.state.members(unit), self.state.squads[unit].at
        self.record(
            events.Moved(rule=rule, squads=squads, unit=unit, origin=origin, to=to, how=how)
        )
        self.lift_sieges(unit)

    def lift_sieges(self, unit: str) -> None:
        for fort in self.state.sieges_of(unit):
            self.lift_siege(unit, fort)

    def lift_siege(self, unit: str, fort: str) -> None:
        squads = self.state.members(unit)
        self.record(events.SiegeLifted(rule="G12", squads=squads, unit=unit, fort=fort))

    def muster(self, unit: str) -> None:
        """After losses or a change of rank: drop spent squads (G1), settle the command (G14)."""
        members = self.state.members(unit)
        if spent := tuple(key for key in members if self.state.squads[key].spent):
            self.record(events.Gone(rule="G1", squads=spent, prisoners=False))
        members = self.state.members(unit)
        if not members:
            self.lift_sieges(unit)
            return
        if unit not in (seniors := self.state.seniors(members)):
            self.record(
                events.CommandPassed(rule="G14", squads=members, before=unit, after=seniors[0])
            )
        if len(members) == 1 and self.state.squads[members[0]].army:
            self.record(events.Parted(rule="G14", squads=members, unit=members[0]))
