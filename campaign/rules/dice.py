"""Auditable dice: a roll depends only on the seed and on its own name."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

_SPAN = 2**64


@dataclass(frozen=True, slots=True)
class Roll:
    """One die as it fell. With a target, a value at or under it succeeds."""

    name: str
    value: int
    sides: int = 20
    target: int | None = None

    @property
    def succeeded(self) -> bool:
        return self.target is not None and self.value <= self.target


@dataclass(frozen=True, slots=True)
class Dice:
    """All the dice of one seed. `fixed` sets some of them by name."""

    seed: str = ""
    fixed: Mapping[str, int] = field(default_factory=dict)

    def roll(self, name: str, sides: int = 20, target: int | None = None) -> Roll:
        value = self.fixed[name] if name in self.fixed else self._draw(name, sides)
        return Roll(name, value, sides, target)

    def pick(self, name: str, options: Sequence[T]) -> T:
        return options[self._draw(name, len(options)) - 1]

    def _draw(self, name: str, sides: int) -> int:
        # Numbers past the last whole multiple of `sides` would favour the low faces.
        fair_limit = _SPAN - _SPAN % sides
        attempt = 0
        while (number := self._number(f"{name}#{attempt}")) >= fair_limit:
            attempt += 1
        return number % sides + 1

    def _number(self, message: str) -> int:
        return int.from_bytes(hmac.digest(self.seed.encode(), message.encode(), "sha256")[:8])


def seed_hash(seed: str) -> str:
    """The hash that is published while the seed itself is secret."""
    return hashlib.sha256(seed.encode()).hexdigest()
