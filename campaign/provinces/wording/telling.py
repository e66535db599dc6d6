"""How a function becomes the teller of a kind of event."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.core.rulesets import Line
from campaign.provinces.rulebook import number_of, text_of
from campaign.provinces.wording.headlines import headline_of
from campaign.provinces.wording.names import Names
from campaign.provinces.wording.terms import hints_of
from campaign.rules.dice import Roll
from campaign.rules.events import Event


@dataclass(frozen=True)
class Told:
    """A line before its rule is looked up. `rule` is the first event's unless given."""

    icon: str
    text: str
    details: Sequence[str] = ()
    rolls: Sequence[tuple[str, Roll]] = ()
    rule: str = ""


Tell = Callable[[Names, Any], Told]


@dataclass(frozen=True, eq=False)
class Teller:
    kinds: tuple[type[Event], ...]
    tell: Tell
    together: Callable[[Any], Hashable] | None

    def group_of(self, event: Event, index: int) -> Hashable:
        return (_side_of(event), self.together(event)) if self.together else index

    def line(self, names: Names, events: Sequence[Event]) -> Line:
        told = self.tell(names, events if self.together else events[0])
        rule, side = told.rule or events[0].rule, _side_of(events[0])
        lead = f"{names.party(side)} · " if side and side != names.audience else ""
        return Line(
            text=lead + told.text,
            icon=told.icon,
            rule=number_of(rule),
            rule_text=text_of(rule, in_points=names.in_points),
            details=tuple(told.details),
            rolls=tuple(told.rolls),
            hints=hints_of(rule, in_points=names.in_points),
            headline=headline_of(events[0], names.audience),
        )


def tells(kind: type[Event]) -> Callable[[Tell], Teller]:
    """Declare a function that makes a line of each event of this kind."""
    return lambda tell: Teller((kind,), tell, None)


def tells_all(
    *kinds: type[Event], per: Callable[[Any], Hashable] = lambda event: None
) -> Callable[[Tell], Teller]:
    """Declare a function that makes one line of a side's events that agree in `per`."""
    return lambda tell: Teller(kinds, tell, per)


def rolled_for(purpose: str, event: Event) -> list[tuple[str, Roll]]:
    return [(purpose, roll) for roll in event.rolls]


def _side_of(event: Event) -> str | None:
    return getattr(event, "side", None)
