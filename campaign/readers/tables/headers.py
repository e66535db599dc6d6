"""Finding a table's header, and which of its columns is which."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from campaign.readers.tables.faults import Fault, Place, SheetError
from campaign.readers.tables.grids import HEADER_WITHIN, Grid, Value
from campaign.readers.text import fold
from campaign.rules.errors import RuleError, gettext_noop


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
    missing: int


def find_header(grid: Grid, columns: Sequence[Column]) -> Header | None:
    """The first row that names the most required columns. None if no row names two columns."""
    rows = islice(grid.rows.items(), HEADER_WITHIN)
    found = (as_header(number, cells, columns) for number, cells in rows)
    return min(
        (header for header in found if len(header.positions) >= 2),
        key=lambda header: header.missing,
        default=None,
    )


def guess_header(grid: Grid, columns: Sequence[Column]) -> Header:
    """The header if one is found, or else the first of the widest rows near the top."""
    rows = islice(grid.rows.items(), HEADER_WITHIN)
    number, cells = max(rows, key=lambda row: len(row[1]), default=(0, []))
    return find_header(grid, columns) or as_header(number, cells, columns)


def chosen_header(
    grid: Grid, row: int, columns: Sequence[Column], chosen: Mapping[str, int]
) -> Header:
    """The header in this row, checked. `chosen` numbers columns from 1, and 0 leaves one out."""
    cells = grid.rows.get(row, [])
    cells = [*cells, *[""] * (grid.width - len(cells))]
    picked = {it.key: chosen[it.key] - 1 for it in columns if chosen.get(it.key)}
    # A required column cannot be left out, so it is looked for by its header as usual.
    others = [it for it in columns if it.key not in (picked if it.required else chosen)]
    unpicked = ["" if at in picked.values() else cell for at, cell in enumerate(cells)]
    found = as_header(row, unpicked, others)
    check_header(grid, found, others)
    if any(at >= len(cells) for at in picked.values()):
        raise RuleError(gettext_noop("The table has no such column."))
    return Header(row, cells, found.positions | picked, 0)


def as_header(row: int, cells: list[Value], columns: Sequence[Column]) -> Header:
    positions = {key: found[0] for key, found in _claims(cells, columns).items()}
    missing = sum(column.required and column.key not in positions for column in columns)
    return Header(row, cells, positions, missing)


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
    known = {name for it in columns for name in f"{it.headers}, {it.loose}".split(", ") if name}
    spelled = (_spellings(str(cell)[:100]) for cell in row)
    free = {position: cell for position, cell in enumerate(spelled) if known.intersection(cell)}
    claims: dict[str, list[int]] = {}
    for required, loose, spelling in product((True, False), (False, True), (0, 1)):
        for column in columns:
            if column.required != required or column.key in claims:
                continue
            names = (column.loose if loose else column.headers).split(", ")
            if found := [at for at, cell in free.items() if cell[spelling] in names]:
                claims[column.key] = found
                free = {at: cell for at, cell in free.items() if at not in found}
    return claims


@lru_cache(maxsize=1024)
def _spellings(cell: str) -> tuple[str, str]:
    """A header's words, with and without a remark such as “(pts)” or “, монет”."""
    text = fold(cell)
    whole, bare = (
        " ".join(re.findall(r"[^\W_]+", part)) for part in (text, re.split(r"[(\[,/]", text)[0])
    )
    return whole, bare or whole
