"""What the gazette needs of invasions, and of a league's map and table."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.core.scoreboard import Front, GamePoints, Scoreboard, Snapshot
from campaign.invasions import league, wording
from campaign.invasions.house_rules import rules_of
from campaign.map.drawing import Marker, MarkerKind, Overlay, standalone_svg
from campaign.map.facts import map_facts_of
from campaign.map.liveries import liveries_of
from campaign.map.posters import ground_of
from campaign.map.world import read_owners
from campaign.rules import codec

ENDED_FRONTS = 6


def fronts(campaign: Campaign) -> list[Front]:
    """Those under way and the last few that have ended; at the campaign's end, all."""
    invasions = list(campaign.invasions.with_sides().order_by("-pk"))
    running = [invasion for invasion in invasions if invasion.ladder.running]
    ended = [invasion for invasion in invasions if invasion not in running]
    return [
        Front(
            place=invasion.place,
            sides=(invasion.invader, invasion.defender),
            state=wording.front_text(invasion.ladder),
            url=invasion.get_absolute_url(),
            public_url=invasion.public_url if invasion.is_public else "",
        )
        for invasion in running + (ended if campaign.has_ended else ended[:ENDED_FRONTS])
    ]


def snapshot(campaign: Campaign) -> Any:
    ranks = league.standings(campaign)
    return codec.dump(
        Snapshot(
            owners=read_owners(campaign),
            contested=tuple(campaign.invasions.running().values_list("province", flat=True)),
            scores={rank.side.key: rank.score for rank in ranks},
            wins={rank.side.key: rank.battles_won for rank in ranks},
        )
    )


def scoreboard(campaign: Campaign, stored: Any) -> Scoreboard:
    then, house = codec.load(Snapshot, stored or {}), rules_of(campaign)
    held = Counter(then.owners.values())
    return Scoreboard(
        scores=dict.fromkeys(campaign.sides.values_list("key", flat=True), 0) | then.scores,
        tie_breaks=then.wins,
        columns={_("Provinces"): {side: held[side] for side in then.scores}} if held else {},
        game_points=GamePoints.of(house.score_for),
    )


def poster(campaign: Campaign, stored: Any, title: str) -> str:
    """A side or a province may have been deleted since."""
    then = codec.load(Snapshot, stored or {})
    map_facts, liveries = map_facts_of(campaign), liveries_of(campaign)
    overlay = Overlay(
        sides=liveries,
        owners={
            province: side
            for province, side in then.owners.items()
            if province in map_facts.provinces and side in liveries
        },
        markers=[
            Marker(province=province, kind=MarkerKind.INVASION)
            for province in then.contested
            if province in map_facts.provinces
        ],
    )
    return standalone_svg(ground_of(campaign, map_facts), overlay, title, list(liveries.values()))
