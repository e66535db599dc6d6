"""The file's version, names and limits, and the way up from its older versions."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_noop

from campaign.rules.errors import RuleError

FORMAT = 2

HEADER = "voevoda.json"
TABLE_MEMBER = re.compile(r"tables/([a-z_]+\.[a-z_]+)\.jsonl")
FILE_MEMBER = re.compile(r"files/[1-9][0-9]{0,5}")
# Stands for a key that is part of a URL. Each load makes new ones.
KEY_MARK = re.compile(r"<key:([0-9]{1,6})>")

MEGABYTE = 1024 * 1024
MOST_BYTES = 60 * MEGABYTE
MOST_UNPACKED_BYTES = 500 * MEGABYTE
MOST_ROW_BYTES = 16 * MEGABYTE
MOST_UPLOAD_BYTES = 25 * MEGABYTE
MOST_UPLOADS = 5_000
MOST_PIXELS = 50_000_000
MOST_ROWS = 500_000
MOST_NESTING = 40

Row = dict[str, Any]
# Rows are read from the file as they are asked for, so an upgrade should be lazy too.
Tables = Mapping[str, Iterable[Row]]


def too_many_rows() -> RuleError:
    return RuleError(gettext_noop("The file holds more than %(limit)s rows."), limit=MOST_ROWS)


@dataclass(frozen=True)
class _Changed:
    """A table whose rows are changed as they are read."""

    rows: Iterable[Row]
    change: Callable[[Row], Row]

    def __iter__(self) -> Iterator[Row]:
        return map(self.change, self.rows)


def _bounded(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows of a table that an upgrade reads ahead, before the inspection has counted them."""
    for number, row in enumerate(rows, start=1):
        if number > MOST_ROWS:
            raise too_many_rows()
        yield row


def _grid_orders_onto_sheets(old: Tables) -> Tables:
    """Format 2 keeps a grid's orders and Ready on the sheets that a province war uses."""
    tables = dict(old)
    orders, readiness = tables.pop("grid.squadorder", ()), tables.pop("grid.readiness", ())
    if len(tables) == len(old):
        return old
    if "orders.sheet" in old or "orders.entry" in old:
        raise ValueError("A campaign has one ruleset")
    squads = {r["id"]: (r["side"], r["key"]) for r in _bounded(old.get("grid.squad", ()))}
    opened = {r["id"]: r["opened_at"] for r in _bounded(old.get("core.turn", ()))}
    sheets: dict[tuple[int, int], Row] = {}

    def sheet_of(turn: int, side: int) -> Row:
        return sheets.setdefault((turn, side), {"id": len(sheets) + 1, "turn": turn, "side": side})

    def entry_of(order: Row) -> Row:
        line = dict(order)
        turn, (side, squad) = line.pop("turn"), squads[line.pop("squad")]
        line["data"], line["author"] = line.pop("order"), line.pop("set_by", None)
        sheet = sheet_of(turn, side)["id"]
        return line | {"sheet": sheet, "kind": "order", "subject": squad, "saved_at": opened[turn]}

    # The sheets are made in a first pass, which also finds any row that does not fit.
    for order in _bounded(orders):
        entry_of(order)
    for ready in _bounded(readiness):
        sheet = sheet_of(ready.pop("turn"), ready.pop("side"))
        sheet |= {"is_ready": True, "ready_by": ready.pop("set_by", None)}
        sheet |= ready | {"id": sheet["id"]}
    return tables | {"orders.sheet": sheets.values(), "orders.entry": _Changed(orders, entry_of)}


def _attachments_for_any_battle(old: Tables) -> Tables:
    moved = {"invasions.attachment": "battles.attachment"}
    return {moved.get(name, name): rows for name, rows in old.items()}


def _without_pacts(old: Tables) -> Tables:
    """A campaign that began before there were pacts keeps its rules."""

    def keep_rules(row: Row) -> Row:
        if row.get("ruleset") == "grid" or row.get("status", "setup") == "setup":
            return row
        return row | {"rules": {"pacts": False} | row.get("rules", {})}

    return {**old, "core.campaign": _Changed(old.get("core.campaign", ()), keep_rules)}


def _to_format_2(old: Tables) -> Tables:
    return _without_pacts(_attachments_for_any_battle(_grid_orders_onto_sheets(old)))


# UPGRADES[n] turns the tables of format n into those of format n + 1. Never remove one.
# Their rows are not checked yet: LookupError, TypeError or ValueError means a damaged file.
UPGRADES: dict[int, Callable[[Tables], Tables]] = {1: _to_format_2}


def upgrade(tables: Tables, version: int) -> Tables:
    for older in range(version, FORMAT):
        tables = UPGRADES[older](tables)
    return tables
