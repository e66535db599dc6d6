"""Reading a turn's records. Players' pages, mail and feeds are made of views and events alone."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.core.models import Report, Step, Turn, View
from campaign.core.prepared import only, prepared
from campaign.core.rulesets import turn_ruleset_of
from campaign.rules import codec
from campaign.rules.events import Event, load_events


def view_of(turn: Turn, audience: str, phase: str | None = None) -> Any:
    """The position as an audience knows it, by default in the turn's present phase."""
    return only(_views(turn.pk, phase or turn.phase, audience), View)


@prepared
def _views(turn_id: int, phase: str, audience: str) -> QuerySet[View, Any]:
    views = View.objects.filter(turn=turn_id, phase=phase, audience=audience)
    return views.values_list("data", flat=True)


def events_of(turn: Turn, audience: str) -> dict[str, Sequence[Event]]:
    """What an audience may know of a turn, by the kind of step."""
    return {kind: load_events(data) for kind, data in _reports(turn.pk, audience)}


@prepared
def _reports(turn_id: int, audience: str) -> QuerySet[Report, tuple[str, Any]]:
    reports = Report.objects.filter(step__turn=turn_id, audience=audience).order_by("step")
    return reports.values_list("step__kind", "events")


def progress_of(turn: Turn) -> Any:
    """The turn in progress, as movement left it. It is the whole truth, so not for players."""
    stored = turn.steps.filter(kind=Step.Kind.MOVE).values_list("progress", flat=True).get()
    return codec.load(turn_ruleset_of(turn.campaign).progress_type, stored)
