"""The names of cells as people write them: [2, 0] is C1."""

import re
from string import ascii_uppercase

from campaign.rules.grid import Cell

_NAME = re.compile(r"([A-Z]{1,2}) ?([1-9][0-9]{0,2})")
# A Russian keyboard types these for the Latin letters that they look like.
_LOOKALIKES = str.maketrans("АВСЕНКМОРТХ", "ABCEHKMOPTX")


def column_name(x: int) -> str:
    lap, letter = divmod(x, len(ascii_uppercase))
    return (column_name(lap - 1) if lap > 0 else "") + ascii_uppercase[letter]


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}" if min(cell) >= 0 else "—"


def parse_cell(name: str) -> Cell | None:
    match = _NAME.fullmatch(name.strip().upper().translate(_LOOKALIKES))
    if match is None:
        return None
    column = 0
    for letter in match[1]:
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return column - 1, int(match[2]) - 1
