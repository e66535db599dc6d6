"""The war's map, as each reader knows it."""

from typing import Any

from django.http import HttpRequest

from campaign.battles.models import Battle
from campaign.core.access import turn_of
from campaign.core.models import MASTERS, Campaign, Membership, Turn
from campaign.core.registry import Panel
from campaign.map.sight import Sight
from campaign.orders.pages import table_context
from campaign.rules import provinces as rules


def home(request: HttpRequest, seat: Membership) -> Panel:
    turn = turn_of(seat)
    if turn.phase == Turn.Phase.ORDERS:
        news: dict[str, Any] = {"battles": [], "reported_turn": turn.number - 1 or None}
    else:
        battles = Battle.objects.filter(turn=turn).select_related("campaign")
        known = battles if seat.sight == MASTERS else battles.known_to(seat)
        news = {"battles": list(known), "reported_turn": turn.number}
    return Panel("orders/table.html", table_context(seat) | news)


def picture(campaign: Campaign, view: rules.View) -> Panel:
    sight = Sight(campaign, view)
    drawing = sight.drawing(sight.overlay())
    return Panel("provinces/_picture.html", {"drawing": drawing, "legend": sight.legend()})
