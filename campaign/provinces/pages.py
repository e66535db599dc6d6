"""The war's map, as each reader knows it."""

from django.http import HttpRequest

from campaign.core.knowledge import view_of
from campaign.core.models import Campaign, Membership
from campaign.core.registry import Panel
from campaign.map.almanac import almanac_of, army_names
from campaign.map.drawing import draw_map
from campaign.map.overlay import liveries_of, overlay_of
from campaign.map.world import world_of
from campaign.rules import codec
from campaign.rules import provinces as rules


def home(request: HttpRequest, seat: Membership) -> Panel:
    campaign = seat.campaign
    assert campaign.turn is not None
    return picture(campaign, codec.load(rules.View, view_of(campaign.turn, seat.audience)))


def picture(campaign: Campaign, view: rules.View) -> Panel:
    almanac = almanac_of(campaign)
    names = army_names(campaign, view.armies)
    overlay = overlay_of(world_of(campaign, almanac), view, liveries_of(campaign), names)
    return Panel("provinces/_picture.html", {"drawing": draw_map(almanac.board, overlay)})
