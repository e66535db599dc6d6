"""The one reader of tables: records under a header, whatever the file's format."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from campaign.readers import limits, text
from campaign.readers.tables import grids, headers, numbers, workbook
from campaign.readers.tables.faults import Fault, Place, SheetError
from campaign.readers.tables.grids import Grid, Value
from campaign.readers.tables.headers import Column, Header
from campaign.rules.errors import RuleError, gettext_noop

T = TypeVar("T")

_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|итого?:?|всего:?|сумма:?")
_FILLER = re.compile(r"[-=:+_ $€£₽]*|```\w*|\(\D*\)|\[\D*\]|pts|points|coins|монет|очк(?:и|ов)|шт")
_NOTHING = ("", "-", "–", "—", "n/a", "na", "null", "none", "нет")
_FORMULA_ERROR = re.compile(r"#[A-ZА-Я/0]+[!?]|#N/A|#Н/Д")


@dataclass(frozen=True)
class Record:
    """A row's cells by column key. A cell that cannot be read adds a fault and gives None."""

    sheet: str
    row: int
    header: Header
    cells: list[Value]
    table: "Table"

    def value(self, key: str) -> Value:
        position = self.header.positions.get(key, len(self.cells))
        return self.cells[position] if position < len(self.cells) else ""

    def has(self, key: str) -> bool:
        return str(self.value(key)).casefold() not in _NOTHING

    def read(self, key: str, parse: Callable[[Value], T]) -> T | None:
        try:
            if self.value(key) == "":
                raise RuleError(gettext_noop("The cell is empty."))
            return parse(self.value(key))
        except RuleError as problem:
            self.refuse(key, problem)
            return None

    def name(self, key: str) -> str | None:
        return self.read(key, as_name)

    def number(self, key: str, least: int, most: int = limits.SHEET_NUMBER) -> int | None:
        mark = self.table.decimal_mark
        return self.read(key, lambda value: numbers.whole_number(value, mark, least, most))

    def refuse(self, key: str, problem: RuleError) -> None:
        at = self.header.positions[key]
        place = Place(self.sheet, self.row, at + 1, str(self.header.cells[at]))
        self.table.faults.append(Fault(place, problem))


@dataclass
class Table:
    records: list[Record] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    decimal_mark: str | None = None

    def check(self) -> None:
        if self.faults:
            raise SheetError(self.faults)


def read_table(source: bytes | str, columns: Sequence[Column]) -> Table:
    """`source` is a file's bytes or pasted text. Every sheet with the header is read."""
    table = Table()
    for grid, header in _headed(_grids(source, columns), columns):
        table.records.extend(_records(grid, header, columns, table))
    if not table.records and not table.faults:
        raise RuleError(gettext_noop("There are no rows under the header."))
    table.decimal_mark = numbers.decimal_mark(
        record.value(column.key) for record in table.records for column in columns if column.numeric
    )
    return table


def as_name(value: Value) -> str:
    name = str(value)
    if _FORMULA_ERROR.fullmatch(name):
        raise RuleError(gettext_noop("The cell's formula failed with %(value)s."), value=name)
    if "\ufffd" in name or "???" in name:
        raise RuleError(gettext_noop("Letters were lost when the file was saved. Use UTF-8."))
    if len(name) > limits.NAME_LENGTH:
        raise RuleError(
            gettext_noop("The name is too long (the limit is %(limit)s characters)."),
            limit=limits.NAME_LENGTH,
        )
    return name


def _grids(source: bytes | str, columns: Sequence[Column]) -> list[Grid]:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    limits.check_size(data, limits.SHEET_BYTES)
    if data.startswith(b"PK\x03\x04"):
        return workbook.from_workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise workbook.unreadable()
    return [grids.from_text(text.decode(data), lambda row: headers.score(row, columns))]


def _headed(sheets: list[Grid], columns: Sequence[Column]) -> list[tuple[Grid, Header]]:
    found = [(grid, header) for grid in sheets if (header := headers.find_header(grid, columns))]
    required = [column for column in columns if column.required]
    if not found:
        raise RuleError(
            gettext_noop("No header was found. The table needs these columns: %(headers)s."),
            headers=", ".join(map(headers.usual_names, required)),
        )
    # A sheet that lacks one column is a mistake to report; one that lacks more is another table.
    near = [(grid, header) for grid, header in found if header.missing <= 1]
    for grid, header in near or found:
        headers.check_header(grid, header, columns)
    return near


def _records(
    grid: Grid, header: Header, columns: Sequence[Column], table: Table
) -> Iterator[Record]:
    for number, cells in grid.rows.items():
        if number <= header.row or _is_decoration(cells):
            continue
        if not (repeated := headers.as_header(number, cells, columns)).missing:
            header = repeated
            headers.check_header(grid, header, columns)
            continue
        record = Record(grid.title, number, header, cells, table)
        if _has_spilled(record):
            problem = RuleError(
                gettext_noop("This cell has no header. Has a comma split a number or a name?")
            )
            table.faults.append(Fault(Place(grid.title, number, len(cells)), problem))
        elif any(record.value(key) != "" for key in header.positions):
            yield record


def _has_spilled(record: Record) -> bool:
    """Catch an unquoted 1,200 that became two cells, but allow a remark beside the table."""
    return any(
        isinstance(cell, str) and cell[:1].isdigit() and not re.search(r"[^\W\d]", cell)
        for cell in record.cells[len(record.header.cells) :][:1]
    )


def _is_decoration(cells: list[Value]) -> bool:
    """Whether a row is a comment, a ruled line, units of measure or a total."""
    filled = [text.fold(str(cell)) for cell in cells if cell != ""]
    words = [cell for cell in filled if any(map(str.isalpha, cell))]
    return (
        (filled[0].startswith(("#", "//")) and not any(cell[:1].isdigit() for cell in filled))
        or all(map(_FILLER.fullmatch, filled))
        or (len(words) == 1 and bool(_TOTAL.fullmatch(words[0])))
    )
