"""Pacts begin, end and lapse as a turn opens (P42, P43)."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from campaign.rules.events import Event
from campaign.rules.provinces.events import PactDenounced, PactEnded, PactMade
from campaign.rules.provinces.relations import Pact, PactKind, pair
from campaign.rules.provinces.state import State


@dataclass(frozen=True, slots=True, kw_only=True)
class Signing:
    """A pact agreed in this turn, for so many `turns` or with no end."""

    sides: tuple[str, str]
    kind: PactKind
    turns: int | None = None
    fixed: bool = False


@dataclass(frozen=True, slots=True)
class Denunciation:
    side: str
    partner: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Dealings:
    """A turn's diplomacy. `annulled` are the pairs whose pact a master ends, fixed or not."""

    signed: tuple[Signing, ...] = ()
    denounced: tuple[Denunciation, ...] = ()
    annulled: tuple[tuple[str, str], ...] = ()


def last_turn_after_notice(until: int | None, turn: int, notice: int) -> int:
    """The last turn of a pact that is denounced in `turn`."""
    return turn + notice if until is None else min(until, turn + notice)


def renew_pacts(
    state: State, dealings: Dealings, out: Collection[str], events: list[Event]
) -> tuple[Pact, ...]:
    """The pacts of the turn that is opening. `state` has its number, and the old pacts."""
    renewal = _Renewal(state, events)
    for side, partner in sorted({(each.side, each.partner) for each in dealings.denounced}):
        renewal.denounce(side, partner)
    signed = {pair(*signing.sides): signing for signing in dealings.signed}
    annulled = {pair(*sides) for sides in dealings.annulled}
    for sides in sorted(renewal.pacts.keys() | signed.keys()):
        old, signing = renewal.pacts.get(sides), signed.get(sides)
        if any(side in out or side not in state.sides for side in sides):
            renewal.end(sides, "P43", "side_out")
        elif signing and (old is None or not old.fixed or sides in annulled):
            renewal.sign(sides, signing)
        elif sides in annulled:
            renewal.end(sides, "P42", "annulled")
        elif old and old.until is not None and old.until < state.turn:
            renewal.end(sides, "P43" if old.denounced_by else "P42", "ran_out")
    return tuple(pact for _, pact in sorted(renewal.pacts.items()))


class _Renewal:
    def __init__(self, state: State, events: list[Event]) -> None:
        self.turn = state.turn
        self.rules = state.world.rules
        self.events = events
        self.pacts = {pact.sides: pact for pact in state.pacts}

    def denounce(self, side: str, partner: str) -> None:
        old = self.pacts.get(pair(side, partner))
        if old is None or old.fixed or side in old.denounced_by:
            return
        self.pacts[old.sides] = pact = replace(
            old,
            until=last_turn_after_notice(old.until, self.turn - 1, self.rules.pact_notice),
            denounced_by=tuple(sorted((*old.denounced_by, side))),
        )
        self.events.append(
            PactDenounced(rule="P43", audience=self._audience(pact), pact=pact, party=side)
        )

    def sign(self, sides: tuple[str, str], signing: Signing) -> None:
        self.pacts[sides] = pact = Pact(
            sides=sides,
            kind=signing.kind,
            since=self.pacts[sides].since if sides in self.pacts else self.turn,
            until=None if signing.turns is None else self.turn - 1 + signing.turns,
            fixed=signing.fixed,
        )
        self.events.append(PactMade(rule="P42", audience=self._audience(pact), pact=pact))

    def end(
        self, sides: tuple[str, str], rule: str, why: Literal["ran_out", "side_out", "annulled"]
    ) -> None:
        if pact := self.pacts.pop(sides, None):
            self.events.append(
                PactEnded(rule=rule, audience=self._audience(pact), pact=pact, why=why)
            )

    def _audience(self, pact: Pact) -> tuple[str, ...] | None:
        return None if self.rules.pacts_public else pact.sides
