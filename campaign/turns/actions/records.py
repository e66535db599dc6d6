"""What a step leaves behind: its input and output, and each audience's view and report."""

from collections.abc import Sequence
from typing import Any

from campaign.core import registry
from campaign.core.knowledge import progress_of
from campaign.core.models import MASTERS, PUBLIC, Campaign, Report, Step, Turn, View
from campaign.core.rulesets import turn_ruleset_of
from campaign.rules import codec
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
    for follow in registry.after_views:
        follow(turn, views)


def rebuild_views(campaign: Campaign) -> None:
    """After a master's edit."""
    turn = campaign.turn
    if turn is not None:
        turn.campaign = campaign
        ruleset = turn_ruleset_of(campaign)
        progress = progress_of(turn) if turn.phase == Turn.Phase.BATTLES else None
        store_views(turn, ruleset.read_state(campaign), progress)


def replay(step: Step) -> Any:
    """The state that a step's stored input gives, which must equal `step.after`."""
    turn = step.turn
    ruleset = turn_ruleset_of(turn.campaign)
    before = codec.load(ruleset.state_type, step.before)
    if step.kind == Step.Kind.MOVE:
        orders = codec.load(ruleset.orders_type, step.given)
        after = ruleset.move(before, orders, turn.dice)[0]
    else:
        progress = codec.load(ruleset.progress_type, step.progress)
        reports = codec.load(ruleset.reports_type, step.given)
        after = ruleset.close(before, progress, reports, turn.dice)[0]
    return codec.dump(after, ruleset.state_type)
