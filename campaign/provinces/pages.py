"""The war's map, as each reader knows it."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.battles.models import Battle, Party
from campaign.core.access import turn_of
from campaign.core.models import MASTERS, Campaign, Membership, Turn
from campaign.core.queries import built_once
from campaign.core.registry import Panel
from campaign.provinces.orders.pages import table_context
from campaign.provinces.sight import Sight
from campaign.rules import provinces as rules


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
    return Panel("provinces/orders/table.html", table_context(seat) | news)


def _battle_links(seat: Membership, turn: Turn) -> tuple[BattleLink, ...]:
    route = "battles:ruling" if seat.audience == MASTERS else "battles:battle"
    rows = _known_battles(turn.pk, seat.pk, seat.side_id, seat.sight == MASTERS)
    veil = _("A clash with the neutrals")
    return tuple(
        BattleLink(seat.campaign.url(route, key), veil if is_veiled else place, status)
        for key, place, status, is_veiled in rows
    )


@built_once
def _known_battles(
    turn_id: int, seat_id: int, side_id: int | None, sees_all: bool
) -> QuerySet[Battle, tuple[str, str, str, bool]]:
    battles = Battle.objects.filter(turn=turn_id)
    known = battles if sees_all else battles.known_to(Membership(pk=seat_id, side_id=side_id))
    veiled = Party.objects.filter(battle=OuterRef("pk"), is_veiled=True, players=seat_id)
    return known.values_list("key", "place", "status", Exists(veiled))


def picture(campaign: Campaign, view: rules.View) -> Panel:
    sight = Sight(campaign, view)
    return Panel("provinces/_picture.html", sight.map_context(sight.overlay()))
