"""What a side's players do between battles."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core.access import for_players, only_in
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import Refusal, status_of
from campaign.invasions import battlefields, tracker, wording
from campaign.invasions.actions import choosing, claiming, opening
from campaign.invasions.forms.acts import GarrisonsForm, MapForm, ProvinceForm, RefugeForm
from campaign.invasions.league import RULESET
from campaign.invasions.models import Invasion
from campaign.invasions.position import InvasionStep
from campaign.invasions.views.shared import find_invasion


def _own_invasion(seat: Membership, key: str) -> Invasion:
    invasion = find_invasion(seat, key)
    if invasion.role_of(seat) is None:
        raise Http404
    return invasion


def _posted_province(request: HttpRequest) -> str:
    form = ProvinceForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("There is no such province."))
    return str(form.cleaned_data["province"])


@for_players
@only_in(RULESET)
@require_POST
def declare(request: HttpRequest, seat: Membership) -> HttpResponse:
    return redirect(opening.declare(seat, _posted_province(request)))


@for_players
@only_in(RULESET)
@require_POST
def claim(request: HttpRequest, seat: Membership) -> HttpResponse:
    claiming.claim(seat, _posted_province(request), request.POST.get("win", ""))
    messages.success(request, _("The province is yours."))
    return redirect(seat.campaign)


@for_players
def pick_map(request: HttpRequest, seat: Membership, invasion_key: str) -> HttpResponse:
    invasion = _own_invasion(seat, invasion_key)
    is_awaited = (
        invasion.step == InvasionStep.MAP and invasion.role_of(seat) in invasion.position.movers
    )
    if request.method != "POST" and not is_awaited:
        return redirect(invasion)
    form = MapForm(seat.campaign, initial={"seen": invasion.step_key}, **posted(request))
    if form.is_valid():
        choosing.pick_map(seat, invasion, **form.cleaned_data)
        return redirect(invasion)
    pictures = tracker.pictures_of(seat.campaign)
    fields = sorted(
        seat.campaign.battlefields.all(), key=partial(battlefields.misfit_rank, invasion)
    )
    cards = [
        tracker.ground_card(field.ground(), pictures)
        | {"misfits": battlefields.misfits(invasion, field)}
        for field in fields
    ]
    context = {
        "invasion": invasion,
        "form": form,
        "cards": cards,
        "next_battle": wording.battle_text(invasion.ladder),
    }
    return render(request, "invasions/pick_map.html", context, status=status_of(form))


@for_players
@require_POST
def counterattack(request: HttpRequest, seat: Membership, invasion_key: str) -> HttpResponse:
    invasion = _own_invasion(seat, invasion_key)
    seen = request.POST.get("seen", "")
    choosing.decide_counterattack(seat, invasion, seen, declared="declare" in request.POST)
    return redirect(invasion)


@for_players
def garrisons(request: HttpRequest, seat: Membership, invasion_key: str) -> HttpResponse:
    invasion = _own_invasion(seat, invasion_key)
    shown = invasion.position.proposal or invasion.ladder.rules
    form = GarrisonsForm(invasion, initial={"garrisons": shown.garrisons}, **posted(request))
    return act_page(
        request,
        form,
        partial(choosing.propose_garrisons, seat, invasion),
        title=_("Agree the garrisons"),
        about=str(invasion),
        explanation=_("They are agreed once both sides have named the same three stages."),
        button=_("Propose"),
        back=invasion.get_absolute_url(),
    )


@for_players
@require_POST
def accept_garrisons(request: HttpRequest, seat: Membership, invasion_key: str) -> HttpResponse:
    invasion = _own_invasion(seat, invasion_key)
    choosing.accept_garrisons(seat, invasion, request.POST.get("seen", ""))
    messages.success(request, _("The garrisons are agreed."))
    return redirect(invasion)


@for_players
@require_POST
def give_up(request: HttpRequest, seat: Membership, invasion_key: str) -> HttpResponse:
    invasion = _own_invasion(seat, invasion_key)
    choosing.give_up(seat, invasion, request.POST.get("seen", ""))
    return redirect(invasion)


@for_players
def refuge(request: HttpRequest, seat: Membership, invasion_key: str) -> HttpResponse:
    invasion = _own_invasion(seat, invasion_key)
    assert seat.side is not None
    form = RefugeForm(invasion, seat.side, **posted(request))
    return act_page(
        request,
        form,
        partial(choosing.name_refuge, seat, invasion),
        title=_("Your refuge: where you retreat if you lose"),
        about=str(invasion),
        button=_("Save"),
        back=invasion.get_absolute_url(),
    )
