from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign.core.access import for_masters
from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import cleaned, shown_on, status_of
from campaign.core.rulesets import ruleset_of
from campaign.grid import storage
from campaign.grid.actions import ground, squads
from campaign.grid.cells import cell_name
from campaign.grid.drawing import Marks, draw_board
from campaign.grid.forms.review import TERRAINS, PaintForm, SizeForm, SquadForm
from campaign.grid.position import Position, board_context, squad_entry
from campaign.grid.table import version_of
from campaign.grid.views.shared import done, on_a_grid, squad_in
from campaign.map.drawing.glyphs import TERRAIN_GLYPHS, TINTS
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
        "size": SizeForm(initial={"width": state.board.width, "height": state.board.height}),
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
    cell = data["cell"]
    match data["tool"]:
        case "squad":
            url = f"{master.campaign.url('grid:new_squad')}?cell={cell_name(cell)}"
            return HttpResponseClientRedirect(url)
        case "fort":
            ground.fortify(master, cell, data["owner"] or None, data["name"])
        case "block":
            ground.toggle_block(master, cell)
        case "clear":
            ground.clear(master, cell)
        case terrain:
            ground.paint(master, cell, Terrain(terrain))
    return done(request)


@for_masters
@on_a_grid
@require_POST
def resize(request: HttpRequest, master: Membership) -> HttpResponse:
    ground.resize(master, **cleaned(SizeForm(request.POST)))
    return done(request)


@for_masters
@on_a_grid
def squad(request: HttpRequest, master: Membership, slug: str | None = None) -> HttpResponse:
    campaign, state = master.campaign, storage.read_state(master.campaign)
    row = squad_in(master, slug, key__in=state.squads) if slug else None
    old = state.squads[row.key] if row else None
    initial = {"cell": request.GET.get("cell", ""), "player": row and row.player_id}
    form = SquadForm(campaign, old, initial=initial, **posted(request))
    if form.is_valid():
        with shown_on(form):
            player, reason = form.cleaned_data["player"], form.cleaned_data.get("reason", "")
            squads.save(master, form.squad(), seen=old, player=player, reason=reason)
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
    squads.remove(master, squad_in(master, slug))
    return redirect(master.campaign.url("grid:review"))
