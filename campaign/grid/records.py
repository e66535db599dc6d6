"""Looking back: a squad's log, and a turn action by action."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.core.knowledge import events_of
from campaign.core.models import Report, Step, Turn
from campaign.core.rulesets import Line
from campaign.grid.drawing import Marks
from campaign.grid.models import Squad
from campaign.grid.position import Position, position_of
from campaign.grid.wording.events import EventWording
from campaign.rules import grid
from campaign.rules.events import load_events
from campaign.rules.grid.events import Attacked, Moved


@dataclass(frozen=True)
class Chapter:
    at: datetime
    title: str
    lines: list[Line]


def log_of(squad: Squad, audience: str) -> list[Chapter]:
    """A squad's log, the newest chapter first."""
    campaign, wording = squad.campaign, EventWording(squad.campaign)
    reports = Report.objects.filter(step__turn__in=campaign.turns.standing(), audience=audience)
    steps = reports.values_list("step__taken_at", "step__turn__number", "step__kind", "events")
    grants = campaign.grid_grants.filter(turn__superseded_at=None)
    sources = [
        (at, f"{Turn(number=number)} · {Step.Kind(kind).label}", events)
        for at, number, kind, events in steps
    ] + [
        (g.at, f"{g.turn} · " + _("A master’s change") if g.turn else _("The review"), g.events)
        for g in grants.select_related("turn")
    ]
    chapters = (
        Chapter(at, title, wording.lines(grid.log_of(squad.key, load_events(events))))
        for at, title, events in sources
    )
    return sorted((each for each in chapters if each.lines), key=lambda c: c.at, reverse=True)


@dataclass(frozen=True)
class Frame:
    position: Position
    marks: Marks
    lines: list[Line]


def frames_of(turn: Turn, audience: str) -> list[Frame]:
    wording, events = EventWording(turn.campaign), events_of(turn, audience)
    after_movement = position_of(turn, audience, Turn.Phase.BATTLES)
    # Each half starts from its own view, which holds what masters changed before it.
    openings: dict[str, grid.State] = {
        Step.Kind.MOVE: position_of(turn, audience, Turn.Phase.ORDERS).state,
        Step.Kind.CLOSE: after_movement.state,
    }
    return [
        Frame(Position(step.state, after_movement.initiative), _marks(step), lines)
        for kind, opening in openings.items()
        for step in grid.steps(opening, events.get(kind, ()))
        if (lines := wording.lines(step.events))
    ]


def _marks(step: grid.PlayedAction) -> Marks:
    actors = (event.unit for event in step.events if isinstance(event, Moved | Attacked))
    return Marks(chosen=next(actors, None), arrows=list(_arrows(step)), are_past=True)


def _arrows(step: grid.PlayedAction) -> Iterator[tuple[str, tuple[grid.Cell, ...]]]:
    for event in step.events:
        if isinstance(event, Moved | Attacked) and event.unit in step.state.squads:
            goal = event.to if isinstance(event, Moved) else event.at
            yield step.state.squads[event.unit].side, (event.origin, goal)
