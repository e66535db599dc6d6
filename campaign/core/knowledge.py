"""Reading a turn's records. Players' pages, mail and feeds are made of views and events alone."""

import json
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.core.fields import unwrap
from campaign.core.models import PUBLIC, Campaign, Report, Step, Turn, View
from campaign.core.queries import built_once
from campaign.core.rulesets import turn_ruleset_of
from campaign.rules import codec
from campaign.rules.events import Event, load_events

T = TypeVar("T")

VIEWS_KEPT = 16


def view_of(turn: Turn, audience: str, phase: str | None = None) -> Any:
    """The position as an audience knows it, by default in the turn's present phase."""
    return turn.views.get(phase=phase or turn.phase, audience=audience).data


def view_at(campaign: Campaign, played: int, audience: str) -> Any:
    """The view after so many turns: the next one's opening or, with none yet, the latest."""
    present = campaign.turn
    assert present is not None
    if played < present.number:
        views = View.objects.filter(
            turn__in=campaign.turns.standing().filter(number=played + 1), phase=Turn.Phase.ORDERS
        )
    else:
        views = View.objects.filter(turn=present, phase=present.phase)
    data = views.values_list("data", flat=True)
    # A side that joined later knew only what was public.
    return data.filter(audience=audience).first() or data.get(audience=PUBLIC)


def shared_view(kind: type[T], turn: Turn, audience: str) -> T:
    """The present view as the rules' value. Requests share it, so never change it."""
    stored = _stored_view(turn.pk, turn.phase, audience).get()
    return cast(T, _parse(cast(Hashable, kind), stored))


@built_once
def _stored_view(turn_id: int, phase: str, audience: str) -> QuerySet[View, str]:
    views = View.objects.filter(turn=turn_id, phase=phase, audience=audience)
    return views.values_list(Cast("data", TextField()), flat=True)


@lru_cache(VIEWS_KEPT)
def _parse(kind: Any, stored: str) -> object:
    """Parse a stored view. The cache's key is the stored text, so it cannot go stale."""
    return codec.load(kind, unwrap(json.loads(stored)))


def events_of(turn: Turn, audience: str) -> dict[str, Sequence[Event]]:
    """What an audience may know of a turn, by the kind of step."""
    reports = Report.objects.filter(step__turn=turn, audience=audience).order_by("step")
    rows = list(reports.values_list("step__kind", "events"))
    if not rows and audience != PUBLIC:  # A side that joined later knows what was public.
        return events_of(turn, PUBLIC)
    return {kind: load_events(data) for kind, data in rows}


def progress_of(turn: Turn) -> Any:
    """The turn in progress, as movement left it. It is the whole truth, so not for players."""
    stored = turn.steps.filter(kind=Step.Kind.MOVE).values_list("progress", flat=True).get()
    return codec.load(turn_ruleset_of(turn.campaign).progress_type, stored)
