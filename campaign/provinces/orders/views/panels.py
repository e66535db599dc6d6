"""What opens beside the map when something is chosen."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign.core.access import for_members, for_own_side, for_players
from campaign.core.models import Membership
from campaign.map.world import is_in_points
from campaign.provinces.orders import forms, offers, wording
from campaign.provinces.orders.draft import Draft, draft_of
from campaign.provinces.orders.pages import draft_context, sight_and_draft
from campaign.provinces.province_details import details_of
from campaign.provinces.sight import Sight
from campaign.rules import provinces as rules


def own_draft(seat: Membership) -> Draft:
    if seat.side is None:
        raise Http404
    return draft_of(seat.campaign, seat.side)


def require_regiments(seat: Membership) -> None:
    if is_in_points(seat.campaign):
        raise Http404


def _army_context(seat: Membership, key: str) -> tuple[Draft, dict[str, Any]]:
    draft = own_draft(seat)
    if key not in draft.plan.armies:
        raise Http404
    about = {"army": wording.army_row(draft, key), "troops_seen": draft.troops_seen(key)}
    return draft, draft_context(draft) | about


@for_own_side
@require_safe
def army(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    draft, context = _army_context(seat, key)
    if draft.is_open:
        hold, *moves = offers.offers_for(draft, key)
        context |= {
            "hold": hold,
            "destinations": offers.destinations(draft, moves),
            "barred": offers.barred(draft, key),
            "has_chances": any(o.unseen is not None or o.stealth for o in (hold, *moves)),
            "has_march": "march" in draft.sight.world.rules.orders,
            "may_regroup": draft.plan.may_regroup(key),
            "may_split": any(troops.count > 1 for troops in context["army"].troops),
            "may_merge": bool(offers.namesakes(draft, key)),
            "may_recruit": context["army"].at in draft.plan.recruiting_places(),
            "heroes": _heroes(draft, key),
            "longest_name": forms.LONGEST_NAME,
        }
    return render(request, "provinces/orders/army.html", context)


def _heroes(draft: Draft, army: str) -> list[dict[str, Any]]:
    sight = draft.sight
    return [
        {
            "key": key,
            "unit": sight.unit(regiment.unit),
            "count": regiment.count,
            "name": sight.heroes.get(key, ""),
        }
        for key, regiment in draft.plan.armies[army].regiments.items()
        if sight.is_hero(regiment.unit)
    ]


@for_own_side
@require_safe
def scouts(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    draft, context = _army_context(seat, key)
    target = request.GET.get("target", "")
    wanted = (rules.OrderKind.SCOUT, target)
    offer = next((o for o in offers.offers_for(draft, key) if (o.kind, o.target) == wanted), None)
    if offer is None or not draft.is_open or draft.in_points:
        return redirect(seat.campaign.url("provinces:army", key))
    chosen = offers.suggested_scouts(draft, key, target)
    context |= {
        # What he read in the army's panel, which this one does not show again.
        "revision": request.GET.get("revision", ""),
        "troops_seen": request.GET.get("troops", context["troops_seen"]),
        "offer": offer,
        "place": draft.sight.place(target),
        "warriors": [(t, chosen.get(t.key, 0)) for t in offers.warriors_of(draft, key)],
        "least": rules.SCOUTS_LEAST,
        "most": rules.SCOUTS_MOST,
    }
    return render(request, "provinces/orders/scouts.html", context)


@for_own_side
@require_safe
def regrouping(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    context = _with_others(seat, key)
    name = "transferring" if context["draft"].in_points else "regrouping"
    return render(request, f"provinces/orders/{name}.html", context)


@for_own_side
@require_safe
def splitting(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    require_regiments(seat)
    return render(request, "provinces/orders/splitting.html", _with_others(seat, key))


@for_own_side
@require_safe
def merging(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    require_regiments(seat)
    draft, context = _army_context(seat, key)
    context["namesakes"] = offers.namesakes(draft, key)
    return render(request, "provinces/orders/merging.html", context)


def _with_others(seat: Membership, key: str) -> dict[str, Any]:
    """An army, and the `others` that can take figures from it."""
    draft, context = _army_context(seat, key)
    beside = wording.army_rows(draft, context["army"].at)
    others = [row for row in beside if row.key != key and draft.plan.may_regroup(row.key)]
    return context | {"others": others}


@for_players
@require_safe
def recruiting(request: HttpRequest, seat: Membership) -> HttpResponse:
    draft = own_draft(seat)
    sight, plan = draft.sight, draft.plan
    forts = {key: sight.place(key) for key in sorted(plan.recruiting_places(), key=sight.place)}
    asked = request.GET.get("at", "")
    at = asked if asked in forts else next(iter(forts), "")
    here = wording.army_rows(draft, at)
    context = {
        "forts": forts,
        "at": at,
        "units": [(key, sight.unit(key), price) for key, price in plan.prices().items()],
        "here": here,
        "into": request.GET.get("army", here[0].key if here else ""),
    }
    name = "buying" if draft.in_points else "recruiting"
    return render(request, f"provinces/orders/{name}.html", draft_context(draft) | context)


@for_members
@require_safe
def province(request: HttpRequest, seat: Membership) -> HttpResponse:
    sight, draft = sight_and_draft(seat)
    key = request.GET.get("key") or next(iter(sight.world.provinces))
    if key not in sight.world.provinces:
        raise Http404
    context = {
        "campaign": seat.campaign,
        "province": details_of(sight, key),
        "in_points": sight.world.rules.in_points,
        "strangers": _strangers(sight, key),
        "armies": wording.army_rows(draft, key) if draft else (),
        "may_recruit": draft and draft.is_open and key in draft.plan.recruiting_places(),
    }
    return render(request, "provinces/orders/province.html", context)


def _strangers(sight: Sight, province: str) -> list[dict[str, Any]]:
    """Others' armies, which a view holds only for masters or in a war without fog."""
    return [
        {
            "name": sight.names.get(key, ""),
            "side": sight.sides.get(army.side),
            "is_hidden": army.hidden,
            "value": rules.army_value(sight.world, army),
            "troops": sight.troops(army.regiments.items()),
        }
        for key, army in sight.view.armies.items()
        if army.at == province and army.side != sight.view.side
    ]
