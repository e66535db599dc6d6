from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.battles.models import BattleQuerySet
from campaign.core.access import for_members
from campaign.core.knowledge import view_at
from campaign.core.models import MASTERS, Membership
from campaign.core.pages import page_of
from campaign.core.rulesets import turn_ruleset_of
from campaign.history import frames
from campaign.history.charts import charts_of
from campaign.turns.reports import sections_of

PAGE_SIZE = 20


def _audience(request: HttpRequest, seat: Membership) -> str:
    """Whoever may see everything may also look through any side's eyes."""
    chosen = request.GET.get("side", "")
    if seat.sight == MASTERS and any(side.key == chosen for side in seat.campaign.sides.all()):
        return chosen
    return seat.sight


def _frame(request: HttpRequest, last: int) -> int:
    try:
        return min(max(int(request.GET.get("turn", last)), 0), last)
    except ValueError:
        return last


@for_members
def replay(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    if campaign.turn is None:
        return redirect(campaign.url("history:chronicle"))
    audience, last = _audience(request, seat), frames.last_frame(campaign.turn)
    frame = _frame(request, last)
    view = view_at(campaign, frame, audience)
    context: dict[str, Any] = {
        "campaign": campaign,
        "audience": audience,
        "eyes": campaign.sides.all() if seat.sight == MASTERS else (),
        "frame": frame,
        "last": last,
        "picture": turn_ruleset_of(campaign).picture(campaign, view),
        "charts": charts_of(campaign, audience, last, frame),
        "is_whole": audience == MASTERS,
    }
    if turn := campaign.turns.standing().filter(number=frame).first():
        battles = frames.battles_known(seat, audience).filter(turn=turn)
        context |= {
            "turn": turn,
            "sections": sections_of(turn, audience),
            "entries": [frames.chronicle_entry(battle, seat) for battle in battles],
            "orders": frames.orders_of(turn) if audience == MASTERS else (),
        }
    is_step = request.headers.get("HX-Target") == "frame"
    return render(request, "history/_frame.html" if is_step else "history/replay.html", context)


def chronicle_page(
    request: HttpRequest, seat: Membership, battles: BattleQuerySet
) -> dict[str, Any]:
    page = page_of(request, battles.order_by("-pk"), PAGE_SIZE)
    return {"page": page, "entries": [frames.chronicle_entry(battle, seat) for battle in page]}


@for_members
def chronicle(request: HttpRequest, seat: Membership) -> HttpResponse:
    context = chronicle_page(request, seat, frames.battles_known(seat, seat.sight))
    return render(request, "history/chronicle.html", context | {"campaign": seat.campaign})
