"""A file or pasted text as rows of cells."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from campaign.readers import limits
from campaign.readers.text import tidy
from campaign.rules.errors import RuleError, gettext_noop

# A workbook's own numbers stay numbers, since nothing about them is ambiguous.
Value = str | Decimal
Rows = dict[int, list[Value]]

_DELIMITERS = ["\t", ";", ",", "|"]
_SAMPLE = 4_000
HEADER_WITHIN = 100


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank, by their number in the sheet."""

    title: str
    rows: Rows

    @property
    def width(self) -> int:
        return max(map(len, self.rows.values()), default=0)


def from_text(text: str) -> Grid:
    import clevercsv  # It takes megabytes, and is seldom needed.

    text = text.replace("\0", "")  # CleverCSV refuses it, and `_split` marks the end with it
    dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=_DELIMITERS)
    # A table of one column has no delimiter.
    return Grid("", collect(_split(text, (dialect and dialect.delimiter) or "\t")))


def collect(rows: Iterable[Sequence[Value]]) -> Rows:
    kept: Rows = {}
    for number, row in enumerate(rows, 1):
        values = [_unguard(tidy(value)) if isinstance(value, str) else value for value in row]
        while values and values[-1] == "":
            values.pop()
        if len(values) > limits.SHEET_COLUMNS:
            raise RuleError(
                gettext_noop("Row %(row)s has too many columns (the limit is %(limit)s)."),
                row=number,
                limit=limits.SHEET_COLUMNS,
            )
        if values:
            kept[number] = values
            check_rows(len(kept))
    return kept


def check_rows(count: int) -> None:
    if count > limits.SHEET_ROWS:
        raise RuleError(
            gettext_noop("The table has too many rows (the limit is %(limit)s)."),
            limit=limits.SHEET_ROWS,
        )


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    # A lone quotation mark would otherwise swallow the rows below it without a word.
    end = "\x00"
    lines = io.StringIO(f"{text}\n{end}", newline=None)
    number = 1
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if row == [end]:
                return
            if any(_swallowed_rows(cell, delimiter) or cell.endswith(end) for cell in row):
                break
            yield row
            number += 1
    except csv.Error:
        pass
    raise RuleError(
        gettext_noop("Row %(row)s has a quotation mark that is never closed, or too long a cell."),
        row=number,
    )


def _swallowed_rows(cell: str, delimiter: str) -> bool:
    """Whether a quoted cell holds rows. Prose, unlike rows, has a space after its commas."""
    below = cell.partition("\n")[2]
    return cell.count(delimiter) - cell.count(f"{delimiter} ") >= 3 and bool(below)


def _unguard(text: str) -> str:
    """Exports write ="007" to keep a spreadsheet from reading a cell as a number."""
    return text[2:-1].strip() if text.startswith('="') and text.endswith('"') else text
