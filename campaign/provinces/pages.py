"""The war's map, as each reader knows it."""

from django.http import HttpRequest

from campaign.battles.models import Battle
from campaign.core.models import MASTERS, Campaign, Membership
from campaign.core.registry import Panel
from campaign.map.drawing import draw_map
from campaign.map.sight import Sight
from campaign.orders.pages import table_context
from campaign.rules import provinces as rules


def home(request: HttpRequest, seat: Membership) -> Panel:
    campaign = seat.campaign
    battles = Battle.objects.filter(turn=campaign.turn)
    if seat.sight != MASTERS:
        battles = battles.known_to(seat)
    played = campaign.turns.played()
    news = {
        "battles": list(battles.select_related("campaign")),
        "reported_turn": played.values_list("number", flat=True).last(),
    }
    return Panel("orders/table.html", table_context(seat) | news)


def picture(campaign: Campaign, view: rules.View) -> Panel:
    sight = Sight(campaign, view)
    drawing = draw_map(sight.almanac.board, sight.overlay())
    return Panel("provinces/_picture.html", {"drawing": drawing, "legend": sight.legend()})
