"""A province changes hands."""

from collections.abc import Iterator

from campaign.rules.events import Event
from campaign.rules.provinces.events import Captured, ProvinceLost
from campaign.rules.provinces.state import State


def falls_only_to_invasion(state: State, province: str) -> bool:
    return state.world.provinces[province].invasion and province in state.owners


def capture_events(state: State, province: str, side: str, rule: str) -> Iterator[Event]:
    previous = state.owners.get(province)
    audience = (side,) if state.world.rules.fog == "full" else None
    yield Captured(rule=rule, audience=audience, side=side, province=province, previous=previous)
    if previous is not None:
        yield ProvinceLost(
            rule=rule, audience=(previous,), side=previous, province=province, taken_by=side
        )
