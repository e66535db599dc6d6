"""How much an upload may hold. docs/imports.md states the same figures."""

from pathlib import Path

from campaign.rules.errors import RuleError, gettext_noop
from campaign.rules.schema import MAX_PROVINCES

MEGABYTE = 1024 * 1024

MAP_BYTES = 50 * MEGABYTE
MAP_NESTING = 40
MAP_FEATURES = 20_000
MAP_CELLS = 200_000
MAP_VERTICES = 1_000_000
MAP_PROPERTIES = 700_000  # Of all features together.
MAP_PROPERTY_LENGTH = 500  # A longer one is cut.
MAP_PROVINCES = MAX_PROVINCES
# Repair takes time by the number of crossings, which these two keep in bounds.
MAP_WINDING = 150  # An outline's length, in diagonals of the box around it.
MAP_LAYERS = 5  # The shapes' total area, in areas of the whole map.

PICTURE_BYTES = 25 * MEGABYTE
PICTURE_PIXELS = 50_000_000
PICTURE_SIDE = 4096  # A longer picture is scaled down, not refused.

SHEET_BYTES = 5 * MEGABYTE
SHEET_UNPACKED_BYTES = 20 * MEGABYTE
SHEET_ROWS = 10_000
SHEET_COLUMNS = 200
SHEET_CELLS = 2_000_000  # Counts the empty cells that a workbook makes us walk through.
SHEET_NUMBER = 1_000_000

LIST_BYTES = 5 * MEGABYTE
LIST_UNPACKED_BYTES = 10 * MEGABYTE
LIST_CHARACTERS = 50_000  # Of a list that is plain text.
LIST_ELEMENTS = 200_000
LIST_NESTING = 60
LIST_UNITS = 500
LIST_POINTS = 10_000_000

NAME_LENGTH = 80


def check_size(data: bytes, limit: int) -> None:
    if len(data) > limit:
        raise RuleError(
            gettext_noop("The file is larger than %(limit)s MB."), limit=limit // MEGABYTE
        )
    if not data.strip():
        raise RuleError(gettext_noop("The file is empty."))


def read_file(path: Path, limit: int) -> bytes:
    """Read no more of a file than it takes to know that it is too large."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise RuleError(
            gettext_noop("Cannot read %(path)s: %(reason)s."), path=path, reason=error.strerror
        ) from error
    check_size(data, limit)
    return data
