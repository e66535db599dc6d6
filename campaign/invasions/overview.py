"""All of a campaign's invasions on one page, with a league's map and standings."""

from collections.abc import Mapping
from typing import Any

from campaign.core.automation import unmanned_sides
from campaign.core.models import Campaign, Membership
from campaign.invasions import claims, league, wording
from campaign.invasions.house_rules import rules_of
from campaign.invasions.models import Invasion
from campaign.invasions.position import InvasionStep
from campaign.map.drawing import Marker, MarkerKind, Overlay, draw_map
from campaign.map.facts import map_facts_of
from campaign.map.liveries import liveries_of
from campaign.map.world import read_owners
from campaign.rules.invasion import LINE

# Short invasions pile up, and on a phone they stand between the map and the next move.
ENDED_AT_HOME = 3


def of(seat: Membership, *, with_map: bool) -> dict[str, Any]:
    campaign = seat.campaign
    invasions = list(campaign.invasions.with_sides().order_by("-pk"))
    running = [invasion for invasion in invasions if invasion.step != InvasionStep.OVER]
    context: dict[str, Any] = {
        "campaign": campaign,
        "seat": seat,
        "has_battlefields": league.has_battlefields(campaign),
        "running": [_card(invasion) for invasion in running],
        "ended": [_card(invasion) for invasion in invasions if invasion not in running],
    }
    if campaign.ruleset != league.RULESET:
        return context  # A war's owners are under fog, and it has a map of its own.
    has_map = campaign.provinces.exists()
    house, standings = rules_of(campaign), league.standings(campaign)
    context |= {
        "house": house,
        "standings": standings,
        "has_score": any(rank.score != rank.provinces for rank in standings),
        "has_map": has_map,
        "may_open": seat.is_master and campaign.is_under_way,
    }
    if has_map and with_map:
        owners = read_owners(campaign)
        context["drawing"] = _drawing(campaign, owners, running)
        context["focus"] = _focus(seat, owners, running)
        del context["ended"][ENDED_AT_HOME:]
    if has_map and seat.side and campaign.is_under_way:
        context["may_declare"] = not league.is_invading(campaign, seat.side)
        context["targets"] = league.targets(campaign, seat.side)
        context["vacant"] = unmanned_sides(campaign).filter(is_automated=False)
        if unspent := claims.unspent_wins(campaign).get(seat.side.pk):
            context |= {"unspent": unspent, "free_land": claims.free_land(campaign, seat.side)}
    return context


def _card(invasion: Invasion) -> dict[str, Any]:
    ladder = invasion.ladder
    return {
        "invasion": invasion,
        "ladder": ladder,
        "where": wording.front_text(ladder),
        "progress": ladder.invader_wins if ladder.is_series else LINE.index(ladder.map_slot) + 1,
        "length": ladder.rules.series or len(LINE),
    }


def _focus(seat: Membership, owners: Mapping[str, str], running: list[Invasion]) -> list[str]:
    """Where a map that is too small to read opens: on his side's invasions and land."""
    if seat.side is None:
        return [invasion.province for invasion in running]
    fought_for = [invasion.province for invasion in running if invasion.role_of(seat)]
    return fought_for + [province for province, side in owners.items() if side == seat.side.key]


def _drawing(campaign: Campaign, owners: Mapping[str, str], running: list[Invasion]) -> str:
    map_facts = map_facts_of(campaign)
    markers = [
        Marker(province=invasion.province, kind=MarkerKind.INVASION)
        for invasion in running
        if invasion.province in map_facts.provinces
    ]
    overlay = Overlay(sides=liveries_of(campaign), owners=owners, markers=markers)
    return draw_map(map_facts.board, overlay)
