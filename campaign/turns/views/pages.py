from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.audience import for_anyone
from campaign.core import registry
from campaign.core.access import for_members
from campaign.core.models import Membership
from campaign.core.rulesets import ruleset_of
from campaign.turns import hooks
from campaign.turns.news import ending_text
from campaign.turns.reports import news_of


@for_anyone
def lobby(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not user.is_authenticated:
        return render(request, "turns/welcome.html")
    seats = user.seats.active().filter(campaign__archived_at=None)
    seats = seats.select_related("campaign__turn").order_by("-campaign__created_at")
    cards = [
        {
            "seat": seat,
            "ruleset": ruleset_of(seat.campaign),
            "duties": registry.duties_of(seat.campaign, [seat]),
            "waiting": len(hooks.waiting_for(seat)) if seat.is_master else 0,
        }
        for seat in sorted(seats, key=lambda seat: seat.campaign.has_ended)
    ]
    panels = [panel for find in registry.lobby_panels for panel in find(user)]
    return render(request, "turns/lobby.html", {"cards": cards, "panels": panels})


@for_members
def home(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    context: dict[str, Any] = {
        "seat": seat,
        "campaign": campaign,
        "turn": campaign.turn,
        "duties": registry.duties_of(campaign, [seat]),
        "panels": [panel for find in registry.home_panels for panel in find(seat)],
    }
    if not campaign.is_in_setup:
        context["centrepiece"] = piece = ruleset_of(campaign).home(request, seat)
        turn = campaign.turn
        context["deadline"] = turn.deadline if turn else piece.context.get("deadline")
    if campaign.has_ended:
        context["ending"] = ending_text(campaign)
    return render(request, "turns/home.html", context)


@for_members
def report(request: HttpRequest, seat: Membership, number: int | None = None) -> HttpResponse:
    campaign = seat.campaign
    played = campaign.turns.played().order_by("-number")
    near = played[:2] if number is None else played.filter(number__range=(number - 1, number + 1))
    turns = {turn.number: turn for turn in near}
    turn = turns.get(max(turns, default=0) if number is None else number)
    if turn is None and number is not None:
        raise Http404
    context: dict[str, Any] = {"seat": seat, "campaign": campaign, "turn": turn}
    if turn is not None:
        context |= news_of(turn, seat.sight) | {
            "earlier": turns.keys() & {turn.number - 1},
            "later": turns.keys() & {turn.number + 1},
        }
    return render(request, "turns/report.html", context)
