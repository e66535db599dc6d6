"""Friend or foe: the pacts in force, and how any two parties stand by them (P42, P44)."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


class PactKind(StrEnum):
    TRUCE = "truce"
    ALLIANCE = "alliance"


@dataclass(frozen=True, slots=True, kw_only=True)
class Pact:
    """A pact between two `sides`, which are sorted. `until` is its last turn, if it has one.

    `since` is the first turn of their unbroken peace, under this pact or those that it replaced.
    A `fixed` pact makes a team: only a master ends or replaces it.
    """

    sides: tuple[str, str]
    kind: PactKind
    since: int = 1
    until: int | None = None
    fixed: bool = False
    denounced_by: tuple[str, ...] = ()

    def partner(self, side: str | None) -> str:
        return self.sides[side == self.sides[0]]


def pair(first: str, second: str) -> tuple[str, str]:
    return (first, second) if first < second else (second, first)


class Relations:
    """The questions that a value with `pacts` answers. None stands for an unowned land's owner."""

    pacts: tuple[Pact, ...]

    def pact(self, party: str | None, other: str | None) -> Pact | None:
        return self._pacts.get((party, other))

    def hostile(self, party: str | None, other: str | None) -> bool:
        return party != other and (party, other) not in self._pacts

    def allied(self, party: str | None, other: str | None) -> bool:
        """Whether `other` is the party itself or its ally."""
        return party == other or other in self._allies.get(party, ())

    def allies(self, side: str | None) -> tuple[str, ...]:
        return self._allies.get(side, ())

    @cached_property
    def _pacts(self) -> dict[tuple[str | None, str | None], Pact]:
        return {(side, pact.partner(side)): pact for pact in self.pacts for side in pact.sides}

    @cached_property
    def _allies(self) -> dict[str | None, tuple[str, ...]]:
        allies: dict[str | None, list[str]] = {}
        for pact in self.pacts:
            if pact.kind == PactKind.ALLIANCE:
                for side in pact.sides:
                    allies.setdefault(side, []).append(pact.partner(side))
        return {side: tuple(sorted(others)) for side, others in allies.items()}
