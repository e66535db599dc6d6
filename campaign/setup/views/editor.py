"""One editor for maps from every source.

A tap is answered at once with the overlay and the panel. If it changed the land itself,
the page then asks for the whole drawing in the background.
"""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.core.forms import posted_reason
from campaign.core.models import Campaign, Membership
from campaign.core.pages import posted
from campaign.core.refusals import Refusal, cleaned, shown_on, toast
from campaign.map.drawing import draw_armies, draw_map, draw_realms, out_of_band
from campaign.map.drawing.glyphs import TINTS
from campaign.map.models import Atlas
from campaign.map.models.land import TERRAINS
from campaign.rules.terrain import Terrain
from campaign.setup import canvas, fingerprints, wizards
from campaign.setup.actions import provinces
from campaign.setup.actions.editing import Edit
from campaign.setup.forms.editor import TAPS, province_form
from campaign.setup.losses import Unconfirmed
from campaign.setup.views.shared import consent_in, part_of, show


@part_of(wizards.MAP)
def editor(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    if not Atlas.objects.filter(campaign=campaign).exists():
        return redirect(campaign.url(wizards.MAP.route))
    key = request.GET.get("province", "")
    toolbox = wizards.map_wizard_of(campaign).toolbox(campaign)
    return show(
        request,
        master,
        "setup/editor.html",
        wizards.MAP,
        **_whole(campaign),
        **_panel(campaign, key),
        focus=[key],
        sides=campaign.sides.all(),
        terrains=[(value, name, TINTS[Terrain(value)]) for value, name in TERRAINS],
        toolbox=toolbox.template,
        **toolbox.context,
        has_nodes=not any(campaign.provinces.values_list("shape", flat=True)[:1]),
        status=200,
    )


@part_of(wizards.MAP)
def drawing(request: HttpRequest, master: Membership) -> HttpResponse:
    _require_map(master.campaign)
    return render(request, "setup/_redrawn.html", _whole(master.campaign))


@part_of(wizards.MAP)
def province(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign, key = master.campaign, request.GET.get("key", "")
    if request.method != "POST":
        return render(request, "setup/_province.html", _panel(campaign, key))
    form = province_form(campaign, instance=provinces.find(campaign, key), **posted(request))
    seen = request.POST.get("seen", "")
    if form.is_valid():
        with shown_on(form):
            edit = Edit(master, posted_reason(request), seen)
            provinces.change(edit, key, form.cleaned_data, from_form=True)
            return toast(_answer(request, campaign, key, redraws=True), _("Saved."))
    context = _panel(campaign, key) | {"form": form, "seen": seen}
    return render(request, "setup/_province.html", context, status=422)


@part_of(wizards.MAP)
@require_POST
def tap(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    _require_map(campaign)
    taps = {**TAPS, **wizards.map_wizard_of(campaign).taps}
    if request.POST.get("tool") not in taps:
        raise Refusal(_("Choose a tool first."))
    form = taps[request.POST["tool"]](campaign, request.POST)
    cleaned(form)
    try:
        key = form.apply(Edit(master, posted_reason(request), consent=consent_in(request)))
    except Unconfirmed as question:
        context = _panel(campaign, form.cleaned_data["key"]) | {"losses": question.losses}
        return render(request, "setup/_province.html", context, status=422)
    return _answer(request, campaign, key, redraws=form.redraws)


def _require_map(campaign: Campaign) -> None:
    if not Atlas.objects.filter(campaign=campaign).exists():
        raise Http404


def _answer(request: HttpRequest, campaign: Campaign, key: str, *, redraws: bool) -> HttpResponse:
    board, overlay = canvas.outlines_of(campaign), wizards.map_wizard_of(campaign).overlay(campaign)
    layers = [out_of_band(draw(board, overlay)) for draw in (draw_realms, draw_armies)]
    response = render(request, "setup/_province.html", _panel(campaign, key) | {"layers": layers})
    return trigger_client_event(response, "editor:outdated") if redraws else response


def _whole(campaign: Campaign) -> dict[str, Any]:
    return {
        "drawing": draw_map(
            canvas.board_of(campaign), wizards.map_wizard_of(campaign).overlay(campaign)
        ),
        "index": campaign.provinces.values_list("key", "name"),
    }


def _panel(campaign: Campaign, key: str) -> dict[str, Any]:
    context = {"campaign": campaign, "in_setup": campaign.is_in_setup}
    found = campaign.provinces.filter(key=key).first()
    if found is None:
        return context
    return context | {
        "province": found,
        "name": found.name,
        "form": province_form(campaign, instance=found),
        "seen": fingerprints.province(key)(campaign),
        "neighbours": list(found.borders.values("key", "name")),
        "more": wizards.map_wizard_of(campaign).province_panel(campaign, found),
    }
