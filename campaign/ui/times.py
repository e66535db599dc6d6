import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import lru_cache

from babel.dates import format_datetime
from django.utils import timezone, translation

# A timestamp between two Unicode noncharacters, which are reserved for a program's own use.
SLOT = re.compile("\ufdd0([0-9]{10})\ufdd1")
_leaves_slots = ContextVar("leaves_slots", default=False)


def when_text(moment: datetime) -> str:
    """A moment in the active zone and language: "Fri, 6 Mar, 18:00 MSK". The year is written
    only if it is not the present one."""
    if _leaves_slots.get() and SLOT.fullmatch(slot := f"\ufdd0{int(moment.timestamp())}\ufdd1"):
        return slot
    local = timezone.localtime(moment)
    day = "EEE, d MMM" if local.year == timezone.localtime().year else "EEE, d MMM y"
    locale = translation.to_locale(translation.get_language() or "en")
    minute = local.replace(second=0, microsecond=0, tzinfo=None)
    return f"{_written(minute, f'{day}, HH:mm', locale)} {_zone_name(local)}"


@lru_cache(1024)
def _written(minute: datetime, pattern: str, locale: str) -> str:
    """Babel's formatting, cached because a sheet or a round of mail repeats a few moments."""
    return format_datetime(minute, pattern, locale=locale)


def _zone_name(local: datetime) -> str:
    # Many zones have no letters, only an offset such as "+04".
    name = local.tzname() or ""
    return name if name.isalpha() else f"UTC{name}"


@contextmanager
def times_left_open() -> Iterator[None]:
    """Make `when_text` write slots, which `fill_times` later fills in each reader's own zone."""
    token = _leaves_slots.set(True)
    try:
        yield
    finally:
        _leaves_slots.reset(token)


def fill_times(text: str) -> str:
    return SLOT.sub(lambda slot: when_text(datetime.fromtimestamp(int(slot[1]), UTC)), text)
