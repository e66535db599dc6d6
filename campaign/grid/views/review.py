from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign.core.access import for_masters
from campaign.core.forms import SeenForm
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import cleaned, shown_on, status_of
from campaign.core.rulesets import ruleset_of
from campaign.grid import seen, storage
from campaign.grid.actions import ground, squads
from campaign.grid.cells import cell_name, parse_cell
from campaign.grid.drawing import Marks, draw_board
from campaign.grid.forms.review import (
    TERRAINS,
    ClearingForm,
    PaintForm,
    SizeForm,
    SquadForm,
    StandingFortForm,
)
from campaign.grid.position import Position, board_context, fort_entry, squad_entry
from campaign.grid.table import version_of
from campaign.grid.views.shared import done, on_a_grid, squad_in
from campaign.map.drawing.glyphs import TERRAIN_GLYPHS, TINTS
from campaign.rules.grid import State
from campaign.rules.terrain import Terrain


@for_masters
@on_a_grid
def review(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    state = storage.read_state(campaign)
    rows = campaign.squads.filter(key__in=state.squads)
    leaders = storage.leaders_of(campaign)
    swatches = [
        (kind, name, TINTS[kind], "pond" if kind == Terrain.RIVER else TERRAIN_GLYPHS[kind][0])
        for kind, name in TERRAINS.items()
    ]
    context = board_context(Position(state)) | {
        "campaign": campaign,
        "version": version_of(master),
        "paint": PaintForm(campaign),
        "size": _size_form(state),
        "ground": seen.of_ground(state),
        "swatches": swatches,
        "squads": [
            squad_entry(state, state.squads[row.key]) | {"row": row, "leaders": leaders[row.key]}
            for row in rows.order_by("side", "pk")
        ],
        "problems": () if campaign.turn else ruleset_of(campaign).problems(campaign),
    }
    return render(request, "grid/review.html", context)


@for_masters
@on_a_grid
@require_POST
def paint(request: HttpRequest, master: Membership) -> HttpResponse:
    data = cleaned(PaintForm(master.campaign, data=request.POST))
    campaign, cell = master.campaign, data["cell"]
    # In play a fortification is worth too much to be changed by one tap.
    is_at_stake = campaign.is_under_way and storage.read_state(campaign).fort_at(cell)
    match data["tool"]:
        case "squad":
            url = f"{campaign.url('grid:new_squad')}?cell={cell_name(cell)}"
            return HttpResponseClientRedirect(url)
        case "fort" if is_at_stake:
            return HttpResponseClientRedirect(campaign.url("grid:fort", cell_name(cell)))
        case "clear" if is_at_stake:
            return HttpResponseClientRedirect(campaign.url("grid:clear_fort", cell_name(cell)))
        case "fort":
            ground.fortify(master, cell, data["seen"], data["owner"], data["name"])
        case "block":
            ground.toggle_block(master, cell, data["seen"])
        case "clear":
            ground.clear(master, cell, data["seen"])
        case terrain:
            ground.paint(master, cell, data["seen"], Terrain(terrain))
    return done(request)


@for_masters
@on_a_grid
def fort(request: HttpRequest, master: Membership, cell: str) -> HttpResponse:
    form = partial(StandingFortForm, master.campaign)
    warning = _("If the fortification goes to a besieger's side, that siege ends.")
    return _fort_page(request, master, cell, form, ground.fortify, warning, _("Save"))


@for_masters
@on_a_grid
def clear_fort(request: HttpRequest, master: Membership, cell: str) -> HttpResponse:
    warning = _("The fortification will be removed, with its sieges and the cell's terrain.")
    button = _("Remove the fortification")
    return _fort_page(request, master, cell, ClearingForm, ground.clear, warning, button)


def _fort_page(
    request: HttpRequest,
    master: Membership,
    place: str,
    make_form: Callable[..., SeenForm],
    act: Callable[..., None],
    warning: str,
    button: str,
) -> HttpResponse:
    """A page that says how a fortification stands and what will become of it, and then acts."""
    state, cell = storage.read_state(master.campaign), parse_cell(place)
    back = master.campaign.url("grid:review")
    if cell is None:
        raise Http404
    if (key := state.fort_at(cell)) is None:
        text = _("There is no fortification at %(cell)s now, so nothing was changed.")
        messages.warning(request, text % {"cell": cell_name(cell)})
        return redirect(back)
    standing, entry = state.forts[key], fort_entry(state, key)
    initial = {"owner": standing.owner, "name": standing.name, "seen": seen.of_cell(state, cell)}
    form = make_form(initial=initial, **posted(request))
    if form.is_valid():
        # Its data has been read, and the page that a refusal gives shows what stands now.
        form.has_been_warned()
    holder = (
        _("Held by %(side)s") % {"side": entry["side"].name} if standing.owner else _("No owner")
    )
    facts = "".join(f"{capfirst(fact)}. " for fact in (holder, *entry["sieges"]))
    return act_page(
        request,
        form,
        partial(act, master, cell),
        title=entry["name"],
        back=back,
        explanation=facts + warning,
        button=button,
    )


@for_masters
@on_a_grid
@require_POST
def resize(request: HttpRequest, master: Membership) -> HttpResponse:
    form = _size_form(storage.read_state(master.campaign), data=request.POST)
    if form.is_valid():
        with shown_on(form):
            ground.resize(master, **form.cleaned_data)
            return done(request)
        form.has_been_warned()
    context = {"campaign": master.campaign, "size": form}
    return render(request, "grid/_size.html", context, status=status_of(form))


def _size_form(state: State, **kwargs: Any) -> SizeForm:
    board = state.board
    initial = {"width": board.width, "height": board.height, "seen": seen.of_size(board)}
    return SizeForm(initial=initial, **kwargs)


@for_masters
@on_a_grid
def squad(request: HttpRequest, master: Membership, slug: str | None = None) -> HttpResponse:
    campaign, state = master.campaign, storage.read_state(master.campaign)
    row = squad_in(master, slug, key__in=state.squads) if slug else None
    old = state.squads[row.key] if row else None
    initial = {"cell": request.GET.get("cell", ""), "player": row and row.player_id}
    initial["seen"] = seen.of_squad(campaign, state, row.key) if row else ""
    form = SquadForm(campaign, old, initial=initial, **posted(request))
    if form.is_valid():
        with shown_on(form):
            data = form.cleaned_data
            player, reason = data["player"], data.get("reason", "")
            squads.save(master, form.squad(), seen=data["seen"], player=player, reason=reason)
            return redirect(campaign.url("grid:review"))
    context = {
        "campaign": campaign,
        "title": str(row) if row else _("A new squad"),
        "row": row,
        "form": form,
        "drawing": draw_board(state, Marks(chosen=old.unit if old else None)),
    }
    return render(request, "grid/squad.html", context, status=status_of(form))


@for_masters
@on_a_grid
@require_POST
def favour(request: HttpRequest, master: Membership, slug: str) -> HttpResponse:
    squads.grant_favour(master, squad_in(master, slug))
    return done(request)


@for_masters
@on_a_grid
@require_POST
def remove(request: HttpRequest, master: Membership, slug: str) -> HttpResponse:
    squads.remove(master, squad_in(master, slug), request.POST.get("seen", ""))
    return redirect(master.campaign.url("grid:review"))
