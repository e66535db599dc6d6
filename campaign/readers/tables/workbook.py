"""The visible sheets of an XLSX workbook."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from decimal import Decimal
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from campaign.readers import limits
from campaign.readers.tables.grids import Grid, Rows, Value, check_rows, collect
from campaign.rules.errors import RuleError, gettext_noop

_MERGED = re.compile(rb"mergeCell ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")


class _Allowance:
    def __init__(self) -> None:
        self.cells = limits.SHEET_CELLS

    def spend(self, cells: int) -> None:
        self.cells -= max(cells, 1)
        if self.cells < 0:
            raise RuleError(
                gettext_noop("The workbook has too many cells (the limit is %(limit)s)."),
                limit=limits.SHEET_CELLS,
            )


def from_workbook(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # It takes megabytes, and is seldom needed.

    try:
        # openpyxl warns of styles and validation rules, which do not concern us.
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            _check_unpacked(archive)
            with closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
                return list(_grids(book, archive))
    except RuleError:
        raise
    except Exception as error:  # openpyxl lets out whatever its parsers raise.
        raise unreadable() from error


def unreadable() -> RuleError:
    return RuleError(
        gettext_noop(
            "This workbook is damaged, protected by a password, or not XLSX. "
            "Save it as XLSX or CSV, or paste its cells."
        )
    )


def _check_unpacked(archive: ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > limits.SHEET_UNPACKED_BYTES:
        raise RuleError(
            gettext_noop("The workbook unpacks to more than %(limit)s MB."),
            limit=limits.SHEET_UNPACKED_BYTES // limits.MEGABYTE,
        )


def _grids(book: Any, archive: ZipFile) -> Iterator[Grid]:
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    allowance = _Allowance()
    total = 0
    for sheet in sheets:
        rows = collect(_values(sheet, allowance))
        total += len(rows)
        check_rows(total)
        # The streaming reader skips merged ranges, and the other one builds their every cell.
        for area in _MERGED.findall(archive.read(sheet._worksheet_path)):
            _fill_down(rows, area.decode(), allowance)
        yield Grid(sheet.title if len(sheets) > 1 else "", rows)


def _values(sheet: Any, allowance: _Allowance) -> Iterator[list[Value]]:
    sheet.reset_dimensions()  # Some programs record a wrong size.
    for row in sheet.iter_rows(values_only=True):
        allowance.spend(len(row))
        yield [_value(cell) for cell in row]


def _value(cell: object) -> Value:
    from openpyxl.utils.escape import unescape

    if isinstance(cell, (int, float)) and not isinstance(cell, bool):
        # Fifteen digits, as a spreadsheet shows them: a formula's 29.999999999999996 is 30.
        return Decimal(f"{cell:.15g}")
    # Excel stores a line break inside a cell as _x000D_.
    return "" if cell is None else unescape(str(cell))


def _fill_down(rows: Rows, area: str, allowance: _Allowance) -> None:
    """A race or an army merged over several rows belongs to each of them."""
    from openpyxl.utils import range_boundaries

    left, top, _, bottom = (edge or 1 for edge in range_boundaries(area))
    allowance.spend(bottom - top)
    if len(rows.get(top, ())) < left:
        return
    for number in range(top + 1, bottom + 1):
        if row := rows.get(number):
            row.extend([""] * (left - len(row)))
            row[left - 1] = rows[top][left - 1]
