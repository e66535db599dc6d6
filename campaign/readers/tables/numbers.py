"""Whole numbers as people write them: 10,0 and 1 200 and 25 pts."""

import re
from collections.abc import Iterable
from decimal import Decimal

from campaign.readers.tables.grids import Value
from campaign.rules.errors import RuleError, gettext_noop

_UNITS = r"pts?|points?|coins?|gold|gp|pcs|монет[аы]?|мон|очк(?:о|а|ов)|оч|зол|шт|руб|[$€£₽]|[x×х]"
_DRESSED = re.compile(rf"'?(?:[$€£₽x×х] ?)?\+?(.*?) ?(?:(?:{_UNITS})\.?)?", re.IGNORECASE)
_LONGEST = 40


def decimal_mark(values: Iterable[Value]) -> str | None:
    """The one decimal mark that the unambiguous numbers among these agree on."""
    readings = (_readings(value) for value in values if isinstance(value, str))
    marks = {mark for reading in readings if len(reading) == 1 for mark in reading}
    return marks.pop() if len(marks) == 1 else None


def whole_number(value: Value, mark: str | None, least: int, most: int) -> int:
    number = value if isinstance(value, Decimal) else _parse(value, mark)
    if not least <= number <= most:
        raise RuleError(
            gettext_noop("“%(value)s” is not between %(least)s and %(most)s."),
            value=value,
            least=least,
            most=most,
        )
    if number != number.to_integral_value():
        raise RuleError(gettext_noop("“%(value)s” is not a whole number."), value=value)
    return int(number)


def _parse(text: str, mark: str | None) -> Decimal:
    readings = _readings(text)
    if not readings:
        raise RuleError(gettext_noop("“%(value)s” is not a number."), value=text[:_LONGEST])
    if mark is not None and mark in readings:
        return readings[mark]
    small, large = min(readings.values()), max(readings.values())
    if small != large:
        raise RuleError(
            gettext_noop(
                "“%(value)s” may mean %(large)s or %(small)s. "
                "Write a whole number with no comma or point."
            ),
            value=text,
            large=large,
            small=f"{small.normalize():f}",
        )
    return small


def _readings(text: str) -> dict[str, Decimal]:
    """What the text means under each decimal mark that it allows."""
    dressed = _DRESSED.fullmatch(text) if len(text) <= _LONGEST else None
    bare = dressed[1].replace("−", "-") if dressed else ""
    readings = {}
    for mark, other in (".,", ",."):
        grouped = rf"[1-9]\d{{0,2}}(?P<gap>[ '’{other}])\d{{3}}(?:(?P=gap)\d{{3}})*"
        if re.fullmatch(rf"-?(?:\d+|{grouped})(?:[{mark}]\d*)?(?:[eE][+-]?\d\d?)?", bare):
            readings[mark] = Decimal(re.sub(f"[ '’{other}]", "", bare).replace(mark, "."))
    return readings
