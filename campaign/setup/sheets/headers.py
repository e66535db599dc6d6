"""Finding a table's header, and which of its columns is which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from campaign.rules.errors import RuleError, gettext_noop
from campaign.setup.sheets.faults import Fault, Place, SheetError
from campaign.setup.sheets.grids import Grid, Value
from campaign.setup.text import fold


@dataclass(frozen=True, kw_only=True)
class Column:
    """`headers` name the column outright; `loose` ones do only when none of those is present.

    Both are lists parted by commas. A message suggests the first two `headers`.
    """

    key: str
    headers: str
    loose: str = ""
    required: bool = True
    numeric: bool = False


@dataclass(frozen=True)
class Header:
    row: int
    cells: list[Value]
    positions: dict[str, int]


def score(row: Sequence[Value], columns: Sequence[Column]) -> int:
    return len(_claims(row, columns))


def find_header(grid: Grid, columns: Sequence[Column]) -> Header | None:
    """The first row that names the most columns. None if no row names two."""
    row = max(grid.rows, key=lambda number: score(grid.rows[number], columns), default=None)
    if row is None or score(grid.rows[row], columns) < 2:
        return None
    claims = _claims(grid.rows[row], columns)
    return Header(row, grid.rows[row], {key: found[0] for key, found in claims.items()})


def check_header(grid: Grid, header: Header, columns: Sequence[Column]) -> None:
    claims = _claims(header.cells, columns)
    faults = [
        Fault(
            Place(grid.title, header.row, position + 1, str(header.cells[position])),
            RuleError(
                gettext_noop("This column means the same as “%(other)s”. Rename or remove one."),
                other=header.cells[first],
            ),
        )
        for first, *others in claims.values()
        for position in others
    ]
    after = Place(grid.title, header.row, len(header.cells) + 1)
    missing = gettext_noop("Add a column headed %(headers)s.")
    faults += [
        Fault(after, RuleError(missing, headers=usual_names(column)))
        for column in columns
        if column.required and column.key not in claims
    ]
    if faults:
        raise SheetError(faults)


def usual_names(column: Column) -> str:
    return " / ".join(name.capitalize() for name in column.headers.split(", ")[:2])


def _claims(row: Sequence[Value], columns: Sequence[Column]) -> dict[str, list[int]]:
    """The positions that each column could be at. Better spellings choose first."""
    free = {position: _spellings(cell) for position, cell in enumerate(row)}
    claims: dict[str, list[int]] = {}
    for required, loose, spelling in product((True, False), (False, True), (0, 1)):
        for column in columns:
            if column.required != required or column.key in claims:
                continue
            names = (column.loose if loose else column.headers).split(", ")
            if found := [at for at, cell in free.items() if cell[0] and cell[spelling] in names]:
                claims[column.key] = found
                free = {at: cell for at, cell in free.items() if at not in found}
    return claims


def _spellings(cell: Value) -> tuple[str, str]:
    """A header's words, with and without a remark such as “(pts)” or “, монет”."""
    text = fold(str(cell)[:100])
    whole, bare = (
        " ".join(re.findall(r"[^\W_]+", part)) for part in (text, re.split(r"[(\[,/]", text)[0])
    )
    return whole, bare or whole
