"""The only door between a turn's records and a player's page, mail or feed."""

from collections.abc import Sequence
from typing import Any

from campaign.core.models import Report, Turn, View
from campaign.rules.events import Event, load_events


def view_of(turn: Turn, audience: str, phase: str | None = None) -> Any:
    """The position as an audience knows it, by default in the turn's present phase."""
    views = View.objects.filter(turn=turn, phase=phase or turn.phase, audience=audience)
    return views.values_list("data", flat=True).get()


def events_of(turn: Turn, audience: str) -> dict[str, Sequence[Event]]:
    """What an audience may know of a turn, by the kind of step."""
    reports = Report.objects.filter(step__turn=turn, audience=audience).order_by("step")
    return {kind: load_events(data) for kind, data in reports.values_list("step__kind", "events")}
