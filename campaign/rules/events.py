"""What happened, by which rule and dice, and who may know of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import PlainSerializer, PlainValidator

from campaign.rules import codec
from campaign.rules.dice import Roll

NEUTRAL = "neutral"

_KINDS: dict[str, type["Event"]] = {}


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened, with the rule and the dice behind it.

    Subclass as `class Captured(Event, kind="provinces.captured")`; the kind is stored.

    `audience` lists the sides that may know of the event, all of its fields and dice included.
    Empty means the masters alone, and None means everybody.
    """

    kind: ClassVar[str]

    rule: str
    audience: tuple[str, ...] | None
    rolls: tuple[Roll, ...] = ()

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind = kind
        _KINDS[kind] = cls

    def known_to(self, side: str | None) -> bool:
        """Whether a side, or with None the public, may know of this."""
        return self.audience is None or side in self.audience


def dump_events(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [{"event": event.kind, **codec.dump(event)} for event in events]


def load_events(data: Iterable[Mapping[str, Any]]) -> tuple[Event, ...]:
    return tuple(codec.load(_KINDS[item["event"]], item) for item in data)


Events = Annotated[tuple[Event, ...], PlainSerializer(dump_events), PlainValidator(load_events)]
