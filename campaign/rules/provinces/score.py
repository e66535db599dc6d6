"""A side's score (P55)."""

from collections import Counter
from collections.abc import Iterable

from campaign.rules.provinces.state import State
from campaign.rules.score import Game, earned_by


def scores(state: State) -> dict[str, int]:
    land: Counter[str] = Counter()
    for province, owner in state.owners.items():
        land[owner] += state.world.provinces[province].score
    return {
        side: land[side] + state.earned.get(side, 0) + state.awards.get(side, 0)
        for side in sorted(state.sides)
    }


def with_games(state: State, games: Iterable[Game]) -> dict[str, int]:
    """`State.earned` once these games are counted."""
    total = Counter(state.earned) + earned_by(games, state.world.rules.score_for)
    return {side: total[side] for side in sorted(state.sides) if total[side]}
