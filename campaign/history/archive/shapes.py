"""What each JSON field may hold. Pages draw some of it, so nothing else may get in."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from campaign.core.rulesets import RULESETS, Amount, Ruleset, TurnRuleset
from campaign.core.scoreboard import Snapshot
from campaign.friendlies import values as friendlies
from campaign.history.archive.cells import require
from campaign.history.archive.format import Row
from campaign.history.filed_result import FiledResult
from campaign.readers import limits
from campaign.rules.events import Events
from campaign.rules.terrain import Terrain
from campaign.rules.words import Note


@dataclass(frozen=True)
class Pick:
    roll: str
    among: list[str]
    drawn: str


@dataclass(frozen=True)
class ListedUnit:
    name: Annotated[str, Field(max_length=limits.NAME_LENGTH)]
    points: Annotated[float, Field(ge=-limits.LIST_POINTS, le=limits.LIST_POINTS)] | None


Empty = Annotated[dict[str, Any], Field(max_length=0)]
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]

# Each ruleset adds its own, in `Ruleset.export`.
SHARED_SHAPES: dict[str, Any] = {
    # Each ruleset reads its own through a check, which the rehearsal of a load runs.
    "core.campaign.rules": dict[str, Any],
    "core.logentry.params": dict[str, str],
    "core.report.events": Events,
    "battles.armylist.units": Annotated[list[ListedUnit], Field(max_length=limits.LIST_UNITS)],
    "battles.party.draw": list[Pick],
    "battles.party.briefing": Empty | friendlies.Briefing,
    "battles.party.report": friendlies.Score,
    "battles.party.proposal": friendlies.Score,
    "battles.battle.verdict": friendlies.Score,
    "gazette.issue.snapshot": Snapshot,
    "map.ownwords.terrains": dict[Terrain, Note],
    "map.province.shape": list[list[tuple[Coordinate, Coordinate]]],
    "setup.blueprint.recipe": dict[Literal["seed", "size", "language", "hexes"], str | int],
    "history.tally.figures": dict[str, dict[str, Amount]],
    "history.amendment.testimony": FiledResult,
    "history.amendment.replaced": FiledResult,
}

# These go by the campaign's ruleset, and the row.
STEP_SHAPES: dict[str, Callable[[Any, Row], Any]] = {
    "core.step.before": lambda ruleset, row: ruleset.state_type,
    "core.step.after": lambda ruleset, row: ruleset.state_type,
    "core.step.progress": lambda ruleset, row: ruleset.progress_type,
    "core.step.given": lambda ruleset, row: (
        ruleset.orders_type if row.get("kind") == "move" else ruleset.reports_type
    ),
    "turns.arrival.state": lambda ruleset, row: ruleset.state_type,
    "core.view.data": lambda ruleset, row: ruleset.view_type,
    "orders.entry.data": lambda ruleset, row: ruleset.export.lines[row["kind"]],
    "orders.trace.data": lambda ruleset, row: ruleset.export.lines[row["kind"]],
}

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
_NUMBER = re.compile(r'"(\w+)": (\d+)')
_SLOT = re.compile(r"%%|%\((\w+)\)s")


@cache
def shapes() -> dict[str, Any]:
    """Each JSON column's type. A file may hold any ruleset's tables, so they are joined."""
    joined = dict(SHARED_SHAPES)
    for ruleset in RULESETS.values():
        for column, shape in ruleset.export.shapes.items():
            joined[column] = joined[column] | shape if column in joined else shape
    return joined


@cache
def _ceilings() -> dict[str, int]:
    return {name: most for each in RULESETS.values() for name, most in each.export.ceilings.items()}


def check_shape(ruleset: Ruleset, column: str, row: Row, value: Any) -> None:
    """Check a JSON value against its column's type. A wrong one raises any error."""
    if column in STEP_SHAPES:
        require(isinstance(ruleset, TurnRuleset))
        shape = STEP_SHAPES[column](ruleset, row)
    else:
        shape = shapes().get(column, Any)
    text = json.dumps(value)
    _adapter(shape).validate_json(text, strict=True)
    if shape is not Events:
        ceilings = _ceilings()
        numbers = _NUMBER.findall(text)
        require(all(int(number) <= ceilings[name] for name, number in numbers if name in ceilings))


def check_log_entry(row: Row) -> None:
    """Allow only plain slots in a log entry's template, which is formatted for readers."""
    template, params = row.get("template", ""), row.get("params", {})
    require("%" not in _SLOT.sub("", template))
    require(all(slot in params for slot in _SLOT.findall(template) if slot))
