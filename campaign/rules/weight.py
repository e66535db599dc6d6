"""Refusing JSON that is cheap to write and dear to hold, before it is parsed.

Parsed, `[1],` is thirty times its length, so a limit on a file's size does not bound the memory.
"""

import re
import sys

from campaign.rules.errors import RuleError, gettext_noop

MOST_BYTES = 280 * 2**20

# What CPython allocates for the list, mapping, item or member that a mark stands for.
_MARKS = {"[": 88, "{": 170, ",": 40, ":": 12}
_TEXT, _KEY = 64, 200
_HEAVIEST_CHARACTER = 100
_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+"?)(\s*+:)?')


def check_weight(text: str, share: float = 1) -> None:
    """Refuse JSON that would take more than about this share of `MOST_BYTES`, with its text."""
    room = int(MOST_BYTES * share)
    if len(text) * _HEAVIEST_CHARACTER <= room:
        return
    room -= sys.getsizeof(text) + sum(text.count(mark) * size for mark, size in _MARKS.items())
    keys: set[str] = set()
    for match in _STRING.finditer(text):
        length = match.end() - match.start()
        if 4 * length > room:
            room = -1
            break
        string, is_key = match.groups()
        if is_key and string in keys:
            continue  # The parser keeps one copy of each key.
        width = 1 if string.isascii() and "\\u" not in string else 4
        room -= (_KEY if is_key else _TEXT) + width * length
        if is_key:
            keys.add(string)
    if room < 0:
        raise too_heavy()


def too_heavy() -> RuleError:
    return RuleError(
        gettext_noop("The file holds too many values to be read. Simplify it or split it.")
    )
