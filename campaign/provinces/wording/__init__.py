"""A turn's events as a short chronicle, for one audience, in the active language.

Lines never say "you": where the reader is not the side that a line is about, its name leads it.
"""

from collections.abc import Hashable, Sequence

from campaign.core.models import Campaign, Turn
from campaign.core.rulesets import Describe, Line
from campaign.provinces.wording import (
    aftermath,
    battles,
    movement,
    news,
    pacts,
    points,
    preparation,
    scouting,
)
from campaign.provinces.wording.names import Lookups, Names
from campaign.provinces.wording.telling import Teller
from campaign.rules.events import Event
from campaign.rules.provinces.events import Captured, ProvinceLost

TELLERS = {
    kind: teller
    for module in (preparation, movement, scouting, battles, aftermath, points, pacts, news)
    for teller in vars(module).values()
    if isinstance(teller, Teller)
    for kind in teller.kinds
}


def describer(campaign: Campaign, turn: Turn | None = None) -> Describe:
    lookups = Lookups(campaign, turn)
    return lambda audience, events: lines_of(Names(lookups, audience, events), events)


def lines_of(names: Names, events: Sequence[Event]) -> list[Line]:
    groups: dict[tuple[Teller, Hashable], list[Event]] = {}
    for index, event in enumerate(events):
        if not is_told_otherwise(event, names.audience):
            teller = TELLERS[type(event)]
            groups.setdefault((teller, teller.group_of(event, index)), []).append(event)
    return [teller.line(names, group) for (teller, _), group in groups.items()]


def is_told_otherwise(event: Event, audience: str) -> bool:
    """A capture is two events. The loser reads of the loss, and anyone else of the capture."""
    if isinstance(event, ProvinceLost):
        return event.side != audience
    return isinstance(event, Captured) and event.previous == audience
