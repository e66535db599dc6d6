"""What is taken from an army list, whatever its format."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.readers import limits
from campaign.readers.text import tidy
from campaign.rules.errors import RuleError, gettext_noop


@dataclass(frozen=True)
class Unit:
    name: str
    points: float | None


@dataclass(frozen=True, kw_only=True)
class Reading:
    """`total` is None in a game without points. A text that was not understood has no `units`."""

    name: str = ""
    game: str = ""
    total: float | None = None
    units: tuple[Unit, ...] = ()
    # The list itself, if it came as text.
    text: str = ""

    def __post_init__(self) -> None:
        if len(self.units) > limits.LIST_UNITS:
            text = gettext_noop("The list has more than %(limit)s units.")
            raise RuleError(text, limit=limits.LIST_UNITS)
        if self.total is not None and self.total < 0:
            raise _out_of_range(self.total)


def as_name(text: str) -> str:
    return tidy(text)[: limits.NAME_LENGTH].rstrip()


def add_up(points: Iterable[float]) -> float:
    """A sum that is an int when it is whole. Some games price a model at half a point."""
    total = round(sum(points), 2)
    if not abs(total) <= limits.LIST_POINTS:
        raise _out_of_range(total)
    return int(total) if total == int(total) else total


def _out_of_range(points: float) -> RuleError:
    text = gettext_noop("The list gives %(value)s points, which is not between 0 and %(limit)s.")
    return RuleError(text, value=f"{points:.10g}", limit=limits.LIST_POINTS)
