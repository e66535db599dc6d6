"""Looking back: a squad's log, a turn's news, and a turn action by action."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.battles.models import Battle, BattleQuerySet
from campaign.battles.rulings import ruling_line
from campaign.core.knowledge import events_of
from campaign.core.models import Report, Step, Turn
from campaign.core.registry import Panel
from campaign.core.rulesets import Line, News
from campaign.grid import storage
from campaign.grid.battles import field_of
from campaign.grid.drawing import Marks, draw_board
from campaign.grid.models import Squad
from campaign.grid.position import Position, position_of
from campaign.grid.wording.events import EventWording
from campaign.rules import grid
from campaign.rules.events import Event, load_events
from campaign.rules.grid.events import Attacked, BattleEnded, Moved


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
    notes = {
        (battle.turn.number, Step.Kind.CLOSE.value): ruling_line(battle, audience)
        for battle in _amended(campaign.battles.all())
        if battle.turn and squad.key in field_of(battle).squads
    }
    sources = [
        (at, f"{Turn(number=number)} · {Step.Kind(kind).label}", events, notes.get((number, kind)))
        for at, number, kind, events in steps
    ] + [
        (grant.at, _grant_title(grant.turn), grant.events, None)
        for grant in grants.select_related("turn")
    ]
    chapters = (
        Chapter(at, title, [note, *lines] if note else lines)
        for at, title, events, note in sources
        for lines in [wording.lines(grid.log_of(squad.key, load_events(events)))]
    )
    return sorted((each for each in chapters if each.lines), key=lambda c: c.at, reverse=True)


def _grant_title(turn: Turn | None) -> str:
    return f"{turn} · " + _("A master’s change") if turn else _("The review")


def _amended(battles: BattleQuerySet) -> list[Battle]:
    return list(battles.counted().filter(kind=storage.KEY, is_amended=True).with_parties())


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
    amended = [(field_of(b), ruling_line(b, audience)) for b in _amended(turn.battles.all())]

    def notes(kind: str, told: Sequence[Event]) -> list[Line]:
        return [
            note
            for field, note in amended
            if kind == Step.Kind.CLOSE and any(grid.log_of(key, told) for key in field.squads)
        ]

    return [
        Frame(
            Position(step.state, after_movement.initiative),
            _marks(step),
            notes(kind, step.events) + lines,
        )
        for kind, opening in openings.items()
        for step in grid.steps(opening, events.get(kind, ()))
        if (lines := wording.lines(step.events))
    ]


def _marks(step: grid.PlayedAction) -> Marks:
    actors = (event.unit for event in step.events if isinstance(event, Moved | Attacked))
    return Marks(
        chosen=next(actors, None), arrows=list(_arrows(step.events, step.state)), are_past=True
    )


def _arrows(
    events: Sequence[Event], state: grid.State
) -> Iterator[tuple[str, tuple[grid.Cell, ...]]]:
    for event in events:
        if isinstance(event, Moved | Attacked) and event.unit in state.squads:
            goal = event.to if isinstance(event, Moved) else event.at
            yield state.squads[event.unit].side, (event.origin, goal)


def news(
    turn: Turn, audience: str, steps: Mapping[str, Sequence[Event]], state: grid.State
) -> News:
    """The whole turn on one board, which is `state` after it."""
    wording = EventWording(turn.campaign, audience)
    events = [event for step in steps.values() for event in step]
    marks = Marks(
        arrows=list(dict.fromkeys(_arrows(events, state))),
        are_past=True,
        fought=[(e.battle.origin, e.battle.at) for e in events if isinstance(e, BattleEnded)],
    )
    # A phone opens on the first attacker, or else on the first to move.
    actors = [e.unit for e in events if isinstance(e, Attacked)]
    actors += [e.unit for e in events if isinstance(e, Moved)]
    context = {
        "campaign": turn.campaign,
        "turn": turn,
        "drawing": draw_board(state, marks),
        "centre": next((state.squads[key].unit for key in actors if key in state.squads), ""),
    }
    lines = {kind: wording.lines(step) for kind, step in steps.items()}
    return News(lines, Panel("grid/_turn_board.html", context))
