from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core.access import for_members, for_own_side, for_players, turn_of
from campaign.core.locking import turn_taking_orders
from campaign.core.models import PUBLIC, Membership
from campaign.core.refusals import Refusal, shown_on
from campaign.grid.actions import ordering
from campaign.grid.position import board_context, position_of
from campaign.grid.table import sheet_context, version_of
from campaign.grid.views.shared import done, on_a_grid, squad_in
from campaign.orders.actions import may_order, set_ready
from campaign.turns.news import winners_text


@for_members
@on_a_grid
def version(request: HttpRequest, seat: Membership) -> HttpResponse:
    """The present version. An open page polls it, and renews itself when its own differs."""
    return HttpResponse(version_of(seat), content_type="text/plain")


@for_own_side
@on_a_grid
@require_POST
def order(request: HttpRequest, seat: Membership, slug: str) -> HttpResponse:
    squad, turn = squad_in(seat, slug), turn_of(seat)
    if not may_order(seat, squad.side.key):
        raise Http404
    state = position_of(turn, seat.audience).state
    if squad.key not in state.units():
        raise Refusal(_("This squad no longer takes orders of its own."))
    sheet = sheet_context(seat, state, squad.key, data=request.POST)
    form = sheet["form"]
    if form is None:
        turn_taking_orders(seat.campaign, turn.key)
        raise Refusal(_("The squad is in a battle."))
    if form.is_valid():
        with shown_on(form):
            data = form.cleaned_data
            if data["turn"] != turn.key:
                raise Refusal(_("A new turn has begun. Check the order and save it again."))
            ordering.give_order(seat, squad, form.order(), data["turn"], data["seen"])
            return done(request, _("The order is saved."))
    # The form now names the present turn and order, so that a second Save goes through.
    context = {"sheet": sheet, "campaign": seat.campaign, "turn": turn}
    return render(request, "grid/_order.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY)


@for_players
@on_a_grid
@require_POST
def ready(request: HttpRequest, seat: Membership) -> HttpResponse:
    asked = request.POST
    set_ready(seat, asked.get("turn", ""), "withdraw" not in asked, for_side="for_side" in asked)
    return done(request)


@for_members
@on_a_grid
def projector(request: HttpRequest, seat: Membership) -> HttpResponse:
    """The board for the big screen. It shows only what is public, whoever is signed in."""
    campaign, turn = seat.campaign, turn_of(seat)
    context = {
        "campaign": campaign,
        "turn": turn,
        "version": version_of(seat),
    }
    if campaign.has_ended:
        context["ending"] = winners_text(list(campaign.sides.filter(has_won=True)))
    context |= board_context(position_of(turn, PUBLIC))
    return render(request, "grid/projector.html", context)
