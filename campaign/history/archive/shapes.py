"""What each JSON field may hold. Pages draw some of it, so nothing else may get in."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from campaign.core.rulesets import Ruleset, TurnRuleset
from campaign.history.archive.cells import require
from campaign.history.archive.format import Row
from campaign.history.filed_result import FiledResult
from campaign.invasions import position as invasions
from campaign.invasions.actions.checkpoints import Snapshot
from campaign.provinces.values import Unseen
from campaign.rules import grid, provinces
from campaign.rules.grid.schema import MAX_SIZE
from campaign.rules.invasion import Ladder
from campaign.rules.provinces.state import Events


@dataclass(frozen=True)
class Pick:
    roll: str
    among: list[str]
    drawn: str


Empty = Annotated[dict[str, Any], Field(max_length=0)]
Amount = Annotated[int, Field(ge=0, le=10**15)]
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
Verdict = provinces.Verdict | invasions.Verdict | dict[Literal["winner"], str | None]

SHAPES: dict[str, Any] = {
    # Each ruleset reads its own through a check, which the rehearsal of a load runs.
    "core.campaign.rules": dict[str, Any],
    "core.logentry.params": dict[str, str],
    "core.report.events": Events,
    "battles.battle.verdict": Verdict,
    "battles.party.draw": list[Pick],
    "battles.party.briefing": provinces.Briefing | grid.State | invasions.Briefing | Empty,
    "battles.party.choice": dict[Literal["figures"], dict[str, int] | None],
    "battles.party.report": provinces.Half | grid.GridReport | invasions.InvasionReport,
    "battles.party.proposal": Verdict,
    "map.province.shape": list[list[tuple[Coordinate, Coordinate]]],
    "orders.entry.data": provinces.Order | provinces.Recruit | str,
    "provinces.situation.data": Unseen,
    "grid.board.blocked": list[grid.Cell],
    "grid.board.terrain": dict[str, list[grid.Cell]],
    "grid.board.battles": list[grid.Battle],
    "grid.fort.sieges": dict[str, Amount],
    "grid.grant.events": Events,
    "grid.squadorder.order": grid.Order,
    "invasions.invasion.stored_position": invasions.Position,
    "invasions.invasion.refuges": dict[str, str],
    "invasions.result.stored_before": invasions.Position,
    "invasions.result.stored_after": Ladder,
    "invasions.checkpoint.data": Snapshot,
    "setup.blueprint.recipe": dict[Literal["seed", "size", "language"], str | int],
    "history.tally.figures": dict[str, dict[str, Amount]],
    "history.amendment.testimony": FiledResult,
    "history.amendment.replaced": FiledResult,
}

# These go by the campaign's ruleset, and the row.
RULESETS_SHAPES: dict[str, Callable[[Any, Row], Any]] = {
    "core.step.before": lambda ruleset, row: ruleset.state_type,
    "core.step.after": lambda ruleset, row: ruleset.state_type,
    "core.step.progress": lambda ruleset, row: ruleset.progress_type,
    "core.step.given": lambda ruleset, row: (
        ruleset.orders_type if row.get("kind") == "move" else ruleset.reports_type
    ),
    "core.view.data": lambda ruleset, row: ruleset.view_type,
}

# The site rolls a die for each figure and draws each cell, wherever in the data they stand.
CEILINGS = {"count": provinces.MOST_FIGURES, "width": MAX_SIZE, "height": MAX_SIZE}

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
_CAPPED = re.compile(rf'"({"|".join(CEILINGS)})": (\d+)')
_SLOT = re.compile(r"%%|%\((\w+)\)s")


def check_shape(ruleset: Ruleset, column: str, row: Row, value: Any) -> None:
    """Raises whatever the wrong data makes its reader raise."""
    if column in RULESETS_SHAPES:
        require(isinstance(ruleset, TurnRuleset))
        shape = RULESETS_SHAPES[column](ruleset, row)
    else:
        shape = SHAPES.get(column, Any)
    text = json.dumps(value)
    _adapter(shape).validate_json(text, strict=True)
    if shape is not Events:
        require(all(int(number) <= CEILINGS[name] for name, number in _CAPPED.findall(text)))


def check_log_entry(row: Row) -> None:
    """Its template is formatted for each reader, so it may hold plain slots and nothing else."""
    template, params = row.get("template", ""), row.get("params", {})
    require("%" not in _SLOT.sub("", template))
    require(all(slot in params for slot in _SLOT.findall(template) if slot))
