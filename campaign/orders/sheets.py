"""Reading the order sheets of any rule system."""

from collections import defaultdict

from django.db.models import F, QuerySet

from campaign.core.models import Side, Turn
from campaign.core.models.sides import name_seats
from campaign.core.queries import built_once
from campaign.orders.models import Entry, Sheet, Trace
from campaign.orders.readiness import teams_of


def sheet_of(turn: Turn, side: Side) -> Sheet:
    """A sheet that nobody has written on is unsaved, and has an empty revision."""
    sheet = next(iter(_sheets(turn.pk, side.pk)), None) or Sheet(revision="")
    sheet.turn, sheet.side = turn, side
    return sheet


@built_once
def _sheets(turn_id: int, side_id: int) -> QuerySet[Sheet]:
    return Sheet.objects.filter(turn=turn_id, side=side_id)


def entries_of(sheet: Sheet) -> list[Entry]:
    return sorted(sheet.entries.order_by(), key=lambda entry: entry.pk) if sheet.pk else []


def traces_of(sheet: Sheet) -> list[Trace]:
    """The newest first. `orders/_traces.html` shows them."""
    traces = list(sheet.traces.all()) if sheet.pk else []
    name_seats(traces, "author", "removed_by")
    return traces


def entries_by_side(turn: Turn) -> dict[str, list[Entry]]:
    by_side = defaultdict(list)
    for entry in Entry.objects.filter(sheet__turn=turn).annotate(side=F("sheet__side__key")):
        by_side[entry.side].append(entry)
    return dict(by_side)


def ready_sides(turn: Turn) -> set[str]:
    return {key for key, team in teams_of(turn.campaign, turn).items() if team.is_ready}


def silent_sides(turn: Turn) -> set[str]:
    """Sides still in the war with neither a line nor Ready. They miss the turn if it moves now."""
    heard = turn.sheets.exclude(is_ready=False, entries=None, ready_seats=None).values("side")
    sides = turn.campaign.sides.filter(is_out=False).exclude(pk__in=heard)
    return set(sides.values_list("key", flat=True))
