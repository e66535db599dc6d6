"""The one reader of tables: records under a header, whatever the file's format."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from campaign.readers import limits, text
from campaign.readers.kinds import ZIP_MARK, Kind, refuse_other
from campaign.readers.lists.reader import is_army_list
from campaign.readers.tables import grids, headers, numbers, workbook
from campaign.readers.tables.faults import Fault, Place, SheetError
from campaign.readers.tables.grids import Grid, Value
from campaign.readers.tables.headers import Column, Header
from campaign.rules.errors import RuleError, gettext_noop

T = TypeVar("T")

_XLS_MARK = b"\xd0\xcf\x11\xe0"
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


@dataclass(frozen=True, kw_only=True)
class Source:
    """A file's bytes or pasted text, with whatever its sender has said of how to read it."""

    content: bytes | str
    encoding: str | None = None
    # The header's row, or 0 for a table that has none.
    header_row: int | None = None
    # The number of a column, from 1, by its key. With 0 an optional column is left out.
    columns: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def encoding_used(self) -> str | None:
        """None for a workbook and for pasted text, which need none."""
        if isinstance(self.content, str) or self.content.startswith((ZIP_MARK, _XLS_MARK)):
            return None
        refuse_other(self.content, Kind.TABLE)
        return self.encoding or text.encoding_of(self.content)

    @cached_property
    def sheets(self) -> list[Grid]:
        content = self.content
        data = content.encode(errors="replace") if isinstance(content, str) else content
        limits.check_size(data, limits.SHEET_BYTES)
        refuse_other(data, Kind.TABLE)
        if data.startswith(ZIP_MARK):
            return workbook.from_workbook(data)
        if data.startswith(_XLS_MARK):
            raise workbook.unreadable()
        return [grids.from_text(text.decode(data, self.encoding_used or "utf-8"))]

    def main_sheet(self, columns: Sequence[Column]) -> tuple[Grid, int]:
        """The sheet that looks most like the table, and the row of its header."""
        guesses = [(grid, headers.guess_header(grid, columns)) for grid in self.sheets]
        if not guesses:
            raise RuleError(gettext_noop("The file is empty."))
        grid, header = min(guesses, key=lambda each: (each[1].missing, -len(each[0].rows)))
        return grid, header.row if self.header_row is None else self.header_row


def read_table(source: Source | bytes | str, columns: Sequence[Column]) -> Table:
    """Read the records of every sheet that has the header."""
    if not isinstance(source, Source):
        source = Source(content=source)
    try:
        return _read(source, columns)
    except RuleError:
        # A list in plain text has no mark to know it by, so it is tried only after the table.
        if is_army_list(source.content):
            raise RuleError(Kind.ARMY_LIST.value) from None
        raise


def _read(source: Source, columns: Sequence[Column]) -> Table:
    is_chosen = bool(source.columns) or source.header_row is not None
    table = Table()
    for grid, header in _as_chosen(source, columns) if is_chosen else _headed(source, columns):
        table.records.extend(_records(grid, header, columns, table, is_chosen))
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


def _as_chosen(source: Source, columns: Sequence[Column]) -> list[tuple[Grid, Header]]:
    """The main sheet, and any other with the very same header."""
    main, row = source.main_sheet(columns)
    rows = [row if grid is main else _row_of(grid, main.rows.get(row)) for grid in source.sheets]
    return [
        (grid, headers.chosen_header(grid, number, columns, source.columns))
        for grid, number in zip(source.sheets, rows, strict=True)
        if number is not None
    ]


def _row_of(grid: Grid, wanted: list[Value] | None) -> int | None:
    return next((number for number, cells in grid.rows.items() if cells == wanted), None)


def _headed(source: Source, columns: Sequence[Column]) -> list[tuple[Grid, Header]]:
    sheets = source.sheets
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
    grid: Grid, header: Header, columns: Sequence[Column], table: Table, is_chosen: bool
) -> Iterator[Record]:
    for number, cells in grid.rows.items():
        if number <= header.row or _is_decoration(cells) or cells == grid.rows.get(header.row):
            continue
        if not is_chosen and not (repeated := headers.as_header(number, cells, columns)).missing:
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
