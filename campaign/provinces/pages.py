"""The war's map, as each reader knows it."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.battles.models import Battle
from campaign.core.access import turn_of
from campaign.core.models import MASTERS, Campaign, Membership, Turn
from campaign.core.prepared import prepared
from campaign.core.registry import Panel
from campaign.map.sight import Sight
from campaign.orders.pages import table_context
from campaign.rules import provinces as rules

Rows = QuerySet[Battle, tuple[str, str, str]]


class BattleLink(NamedTuple):
    url: str
    place: str
    status: str

    @property
    def is_open(self) -> bool:
        return self.status in Battle.OPEN

    @property
    def status_text(self) -> str:
        return str(Battle.Status(self.status).label)


def home(request: HttpRequest, seat: Membership) -> Panel:
    turn = turn_of(seat)
    has_moved = turn.phase != Turn.Phase.ORDERS
    news = {
        "battles": _battle_links(seat, turn) if has_moved else (),
        "reported_turn": turn.number if has_moved else turn.number - 1 or None,
    }
    return Panel("orders/table.html", table_context(seat) | news)


def _battle_links(seat: Membership, turn: Turn) -> tuple[BattleLink, ...]:
    sees_all = seat.sight == MASTERS
    rows = _battles(turn.pk) if sees_all else _known_battles(turn.pk, seat.pk, seat.side_id or 0)
    route = "battles:ruling" if seat.audience == MASTERS else "battles:battle"
    return tuple(BattleLink(seat.campaign.url(route, key), *rest) for key, *rest in rows)


@prepared
def _battles(turn_id: int) -> Rows:
    return Battle.objects.filter(turn=turn_id).values_list("key", "place", "status")


@prepared
def _known_battles(turn_id: int, seat_id: int, side_id: int) -> Rows:
    battles = Battle.objects.filter(turn=turn_id).known_to_ids(seat_id, side_id)
    return battles.values_list("key", "place", "status")


def picture(campaign: Campaign, view: rules.View) -> Panel:
    sight = Sight(campaign, view)
    drawing = sight.drawing(sight.overlay())
    return Panel("provinces/_picture.html", {"drawing": drawing, "legend": sight.legend()})
