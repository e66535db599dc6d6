from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.core.access import for_members, turn_of
from campaign.core.models import Membership
from campaign.core.pages import page_of
from campaign.grid import records
from campaign.grid.position import board_context, position_of, squad_entry
from campaign.grid.views.shared import on_a_grid, squad_in

CHAPTERS_A_PAGE = 30


@for_members
@on_a_grid
def log(request: HttpRequest, seat: Membership, slug: str) -> HttpResponse:
    squad, state = squad_in(seat, slug), position_of(turn_of(seat), seat.audience).state
    chapters = records.log_of(squad, seat.audience)
    context = {
        "campaign": seat.campaign,
        "squad": squad,
        "entry": squad.key in state.squads and squad_entry(state, state.squads[squad.key]),
        "page": page_of(request, chapters, CHAPTERS_A_PAGE),
    }
    return render(request, "grid/log.html", context)


@for_members
@on_a_grid
def replay(request: HttpRequest, seat: Membership, number: int | None = None) -> HttpResponse:
    campaign = seat.campaign
    played = {t.number: t for t in campaign.turns.played()}
    turn = played.get(max(played, default=0) if number is None else number)
    if turn is None:
        if number is not None:
            raise Http404
        return render(request, "grid/replay.html", {"campaign": campaign})
    page = Paginator(records.frames_of(turn, seat.audience), 1).get_page(request.GET.get("step"))
    context = {
        "campaign": campaign,
        "turn": turn,
        "page": page,
        "lines": page[0].lines,
        "earlier": played.get(turn.number - 1),
        "later": played.get(turn.number + 1),
    }
    return render(
        request, "grid/replay.html", context | board_context(page[0].position, page[0].marks)
    )
