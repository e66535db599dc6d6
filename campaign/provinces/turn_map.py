"""A turn's moves and battles on the map, from one audience's events and its view after them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from campaign.core.headlines import Headline
from campaign.core.models import Turn
from campaign.core.registry import Panel
from campaign.core.rulesets import News
from campaign.map.drawing import Arrow, ArrowKind, Marker, MarkerKind
from campaign.provinces.overlay import overlay_of
from campaign.provinces.sight import Sight
from campaign.provinces.wording import is_told_otherwise, lines_of
from campaign.provinces.wording.headlines import headline_of
from campaign.provinces.wording.names import Lookups, Names
from campaign.rules import provinces as rules
from campaign.rules.events import Event
from campaign.rules.provinces import events as e

_RESULTS = {Headline.WON: MarkerKind.VICTORY, Headline.LOST: MarkerKind.DEFEAT}
_ABOUT_THE_READER = (MarkerKind.VICTORY, MarkerKind.DEFEAT, MarkerKind.LOST)


def news(turn: Turn, audience: str, steps: Mapping[str, Sequence[Event]], view: rules.View) -> News:
    events = [event for step in steps.values() for event in step]
    lookups = Lookups(turn.campaign, turn)
    names = Names(lookups, audience, events)
    sight = Sight(turn.campaign, view, lookups.map_facts)
    sight.sides = lookups.sides  # one query for both
    arrows = list(dict.fromkeys(_arrows(events)))
    markers = list(dict.fromkeys(_markers(events, audience)))
    position = overlay_of(sight.world, view, sight.liveries, {})
    invasions = [marker for marker in position.markers if marker.kind == MarkerKind.INVASION]
    overlay = replace(position, arrows=arrows, markers=markers + invasions)
    # A small screen opens on the first place, which should be one of the side's own.
    own_first = sorted(markers, key=lambda marker: marker.kind not in _ABOUT_THE_READER)
    places = [marker.province for marker in own_first] + [arrow.path[-1] for arrow in arrows]
    context = sight.map_context(overlay) | {
        "focus": list(dict.fromkeys(places)),
        "has_side": view.side is not None,
    }
    lines = {kind: lines_of(names, step) for kind, step in steps.items()}
    return News(lines, Panel("provinces/_picture.html", context))


def _arrows(events: Sequence[Event]) -> Iterator[Arrow]:
    path: tuple[str, ...]
    for event in events:
        match event:
            case e.Attacked():
                kind, side, path = ArrowKind.ATTACK, event.side, (event.origin, event.province)
            case e.HeadOn():
                kind, side, path = ArrowKind.ATTACK, event.advancing, (event.target, event.province)
            case e.Marched():
                kind, side, path = ArrowKind.MARCH, event.side, (event.origin, event.province)
            case e.Retreated() | e.Withdrew():
                kind, side, path = ArrowKind.MARCH, event.side, (event.province, event.refuge)
            case e.Scouted() | e.ReportShared():
                kind, side, path = ArrowKind.SCOUT, event.side, (event.province,)
            case e.ScoutsSpotted():
                kind, side, path = ArrowKind.SCOUT, event.party, (event.province,)
            case _:
                continue
        yield Arrow(kind=kind, side=side, path=path)


def _markers(events: Sequence[Event], audience: str) -> Iterator[Marker]:
    decided = {event.province for event in events if isinstance(event, e.BattleEnded)}
    for event in events:
        match event:
            case e.BattleBegun() if event.province not in decided:
                kind = MarkerKind.AMBUSH if event.ambusher else MarkerKind.BATTLE
            case e.BattleEnded():
                headline = headline_of(event, audience) or Headline.FOUGHT
                kind = _RESULTS.get(headline, MarkerKind.BATTLE)
            case e.Captured() if not is_told_otherwise(event, audience):
                kind = MarkerKind.TAKEN
            case e.ProvinceLost() if not is_told_otherwise(event, audience):
                kind = MarkerKind.LOST
            case _:
                continue
        yield Marker(province=event.province, kind=kind)
