"""Who is out, and who has won (P41, P49, P55)."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, starmap
from typing import Literal

from campaign.rules.provinces.knowledge import presence
from campaign.rules.provinces.score import scores
from campaign.rules.provinces.state import State


@dataclass(frozen=True, slots=True)
class Ending:
    """How a war ended.

    Several `winners` share a tie. There are none if the last sides went out together.
    """

    reason: Literal["last_side", "allies", "provinces", "score", "last_turn"]
    winners: tuple[str, ...]


def sides_out(state: State) -> tuple[str, ...]:
    return tuple(side for side, present in presence(state).items() if not present)


def leaders(state: State) -> tuple[str, ...]:
    """The sides with the highest score: the winners, if a master ends the campaign now."""
    score = scores(state)
    playing = [side for side, present in presence(state).items() if present]
    most = max((score[side] for side in playing), default=0)
    return tuple(side for side in playing if score[side] == most)


def ending(state: State) -> Ending | None:
    """How the campaign ends, if it does, given the state that `close` returned."""
    rules, out = state.world.rules, sides_out(state)
    if out and len(state.sides) - len(out) <= 1:
        return Ending("last_side", leaders(state))
    left = tuple(side for side in sorted(state.sides) if side not in out)
    if rules.shared_victory and len(left) > 1 and all(starmap(state.allied, combinations(left, 2))):
        return Ending("allies", left)
    most = max(Counter(state.owners.values()).values(), default=0)
    if rules.provinces_to_win is not None and most >= rules.provinces_to_win:
        return Ending("provinces", leaders(state))
    if rules.score_to_win is not None:
        score = scores(state)
        if any(score[side] >= rules.score_to_win for side in left):
            return Ending("score", leaders(state))
    if rules.last_turn is not None and state.turn > rules.last_turn:
        return Ending("last_turn", leaders(state))
    return None
