"""Storing what each audience may know of a turn. `knowledge` reads it back."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.core.knowledge import progress_of
from campaign.core.models import MASTERS, PUBLIC, Campaign, Report, Step, Tally, Turn, View
from campaign.core.rulesets import turn_ruleset_of
from campaign.rules.events import Event, dump_events


def store_reports(campaign: Campaign, step: Step, events: Sequence[Event]) -> None:
    sides = campaign.sides.values_list("key", flat=True)
    known: dict[str, list[Any]] = {audience: [] for audience in (*sides, PUBLIC)}
    dumped = dump_events(events)
    for event, data in zip(events, dumped, strict=True):
        for audience in known if event.audience is None else known.keys() & event.audience:
            known[audience].append(data)
    known[MASTERS] = dumped
    Report.objects.bulk_create(
        Report(step=step, audience=audience, events=data) for audience, data in known.items()
    )


def store_views(turn: Turn, state: Any, progress: Any) -> None:
    views = turn_ruleset_of(turn.campaign).views(state, progress)
    View.objects.bulk_create(
        (View(turn=turn, phase=turn.phase, audience=key, data=data) for key, data in views.items()),
        update_conflicts=True,
        unique_fields=["turn", "phase", "audience"],
        update_fields=["data"],
    )
    if turn.phase != Turn.Phase.BATTLES:  # charts have no point in the middle of a turn
        _store_tallies(turn, views)


def _store_tallies(turn: Turn, views: Mapping[str, Any]) -> None:
    played = turn.number if turn.phase == Turn.Phase.CLOSED else turn.number - 1
    figures = turn_ruleset_of(turn.campaign).figures(turn.campaign, views)
    Tally.objects.bulk_create(
        (
            Tally(turn=turn, played=played, audience=key, figures=own)
            for key, own in figures.items()
        ),
        update_conflicts=True,
        unique_fields=["turn", "audience", "played"],
        update_fields=["figures"],
    )


def rebuild_views(campaign: Campaign) -> None:
    """Store the present turn's views again, after a master's edit."""
    turn = campaign.turn
    if turn is not None:
        turn.campaign = campaign
        ruleset = turn_ruleset_of(campaign)
        progress = progress_of(turn) if turn.phase == Turn.Phase.BATTLES else None
        store_views(turn, ruleset.read_state(campaign), progress)
