"""Coins earned outside the war, which come with a turn's income."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.rules.provinces.events import PrizePaid
from campaign.rules.provinces.state import ClosedTurn


def pay_prizes(closed: ClosedTurn, prizes: Mapping[str, int]) -> ClosedTurn:
    """A prize below zero is one taken back, as far as the treasury allows."""
    sides, events = dict(closed.state.sides), list(closed.events)
    for key in sorted(prizes.keys() & sides.keys()):
        treasury = max(sides[key].treasury + prizes[key], 0)
        if coins := treasury - sides[key].treasury:
            sides[key] = replace(sides[key], treasury=treasury)
            events.append(
                PrizePaid(rule="P38", audience=(key,), side=key, coins=coins, treasury=treasury)
            )
    return replace(closed, state=replace(closed.state, sides=sides), events=tuple(events))
