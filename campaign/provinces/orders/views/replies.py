"""How a change to the sheet reaches the open page."""

from collections.abc import Callable, Collection
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.core.access import View
from campaign.core.models import Membership
from campaign.core.refusals import Refusal, explain
from campaign.map.drawing import draw_armies, draw_order, draw_orders, out_of_band
from campaign.provinces.orders import recent, wording
from campaign.provinces.orders.actions import Breaks, Changed, Overwrites, Saved
from campaign.provinces.orders.draft import Draft
from campaign.provinces.orders.pages import draft_context, sheet_context
from campaign.rules.errors import RuleError


def whole_sheet(request: HttpRequest, draft: Draft) -> HttpResponse:
    board, overlay = draft.sight.map_facts.board, draft.overlay()
    layers = [out_of_band(draw(board, overlay)) for draw in (draw_orders, draw_armies)]
    context = sheet_context(draft, vars(request)["seat"]) | {"layers": layers}
    return render(request, "provinces/orders/sheet_reply.html", context)


def one_order(request: HttpRequest, saved: Saved, army: str) -> HttpResponse:
    """Answer a saved order with no more of the sheet than is new to the page."""
    draft, sheet, shown = saved.draft, saved.draft.sheet, request.POST.get("sheet", "")
    if saved.has_traced:
        return whole_sheet(request, draft)
    recent.note_order(sheet.side_id, army, saved.follows, sheet.revision)
    if shown == saved.follows:
        return some_rows(request, draft, [army])
    return some_rows(request, draft, recent.armies_to_redraw(sheet.side_id, shown, sheet.revision))


def some_rows(request: HttpRequest, draft: Draft, armies: Collection[str]) -> HttpResponse:
    """Swap in these armies' rows and arrows, or with none the whole sheet."""
    if not armies or not draft.plan.armies.keys() >= set(armies):
        return whole_sheet(request, draft)
    board, overlay = draft.sight.map_facts.board, draft.own_overlay()
    rows = [
        (wording.army_row(draft, army), out_of_band(draw_order(board, overlay, army)))
        for army in armies
    ]
    context = draft_context(draft) | {"rows": rows}
    return render(request, "provinces/orders/order_reply.html", context)


def saves(view: Callable[..., HttpResponse]) -> View:
    """Wrap a view that writes on the sheet. A refusal goes beside the form, which is left alone."""

    @wraps(view)
    def saving(request: HttpRequest, seat: Membership, **kwargs: Any) -> HttpResponse:
        if not request.headers.get("HX-Request"):
            view(request, seat, **kwargs)
            return redirect(f"{seat.campaign.get_absolute_url()}#orders")
        try:
            return trigger_client_event(view(request, seat, **kwargs), "orders:saved", after="swap")
        except (Refusal, RuleError) as error:
            context = {"reason": explain(error)} | _way_on(request, error)
            return render(
                request, "provinces/orders/refusal.html", context, status=HTTPStatus.CONFLICT
            )

    return require_POST(saving)


def _way_on(request: HttpRequest, error: Exception) -> dict[str, Any]:
    """If the refusal is a question, give the lines at stake and the post that answers yes."""
    again = request.POST.copy()
    if isinstance(error, Overwrites):
        yes, lines = _("Replace it with mine"), [wording.line_of(error.draft, error.entry)]
        again["revision"] = error.entry.revision
    elif isinstance(error, Breaks):
        yes, lines = _("Remove them too"), [wording.line_of(error.draft, e) for e in error.entries]
        again.setlist("drop", [entry.revision for entry in error.entries])
    elif isinstance(error, Changed):
        yes, lines = _("Save mine all the same"), []
        for name, value in error.now.items():
            again[name] = value
    else:
        return {}
    return {
        "lines": lines,
        "yes": yes,
        "again": [(name, value) for name, values in again.lists() for value in values],
    }
