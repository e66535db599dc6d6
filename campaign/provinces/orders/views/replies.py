"""How a change to the sheet reaches the open page."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaign.core.access import View, for_members_with
from campaign.core.models import Membership, Side
from campaign.core.refusals import Refusal, explain
from campaign.diplomacy.models import Remark
from campaign.map.drawing import draw_armies, draw_order, draw_orders, out_of_band
from campaign.orders.models import Sheet
from campaign.provinces.orders import wording
from campaign.provinces.orders.actions import Breaks, Changed, Overwrites, Saved
from campaign.provinces.orders.draft import Draft, draft_of
from campaign.provinces.orders.pages import draft_context, sheet_context, stage_of
from campaign.rules.errors import RuleError

# Long enough for each open page to have polled once.
SHARED_SECONDS = 6


def whole_sheet(request: HttpRequest, draft: Draft) -> HttpResponse:
    board, overlay = draft.sight.map_facts.board, draft.overlay()
    layers = [out_of_band(draw(board, overlay)) for draw in (draw_orders, draw_armies)]
    context = sheet_context(draft, vars(request)["seat"]) | {"layers": layers}
    return render(request, "provinces/orders/sheet_reply.html", context)


def one_order(request: HttpRequest, saved: Saved, army: str) -> HttpResponse:
    """Swap in one row and one arrow, or the whole sheet if more than that is new to the page."""
    draft = saved.draft
    if saved.has_traced or request.POST.get("sheet") != saved.follows:
        return whole_sheet(request, draft)
    arrow = draw_order(draft.sight.map_facts.board, draft.own_overlay(), army)
    context = {"army": wording.army_row(draft, army), "arrow": out_of_band(arrow)}
    return render(request, "provinces/orders/order_reply.html", draft_context(draft) | context)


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


_SHEET = Sheet.objects.filter(turn=OuterRef("campaign__turn"), side=OuterRef("side"))
_REMARKS = Remark.objects.filter(side=OuterRef("side"))


@for_members_with(
    sheet_revision=Subquery(_SHEET.values("revision")),
    latest_remark=Subquery(_REMARKS.values("key")[:1]),
)
@require_safe
def follow(request: HttpRequest, seat: Membership) -> HttpResponse:
    """Answer the page's one poll, renewing no more of the page than has changed."""
    campaign, asked, found = seat.campaign, request.GET, vars(seat)
    if asked.get("stage") != stage_of(seat):
        # A reload would keep the scroll position, and what is owed now is at the top.
        return HttpResponseClientRedirect(campaign.get_absolute_url())
    answer = HttpResponse(status=HTTPStatus.NO_CONTENT)
    if asked.get("seen") != campaign.revision:
        trigger_client_event(answer, "war:changed")
    elif seat.side and campaign.turn and asked.get("sheet", "") != (found["sheet_revision"] or ""):
        answer = _shared_sheet(request, seat, seat.side, found["sheet_revision"] or "")
    if asked.get("remark", "") != (found["latest_remark"] or ""):
        trigger_client_event(answer, "council:spoken")
    return answer


def _shared_sheet(
    request: HttpRequest, seat: Membership, side: Side, revision: str
) -> HttpResponse:
    """After a save every teammate's page asks for the same sheet, so it is drawn once for them.

    It is kept under what an open page itself goes by, and under all that sets its readers apart.
    """
    campaign, cache = seat.campaign, caches["template_fragments"]
    pressed = Sheet.objects.filter(turn=campaign.turn, side=side, ready_seats=seat).exists()
    reader = [side.pk, pressed, seat.is_benched, get_language(), get_current_timezone_name()]
    key = make_template_fragment_key("sheet_reply", reader)
    version = stage_of(seat), campaign.revision, revision
    kept_version, content = cache.get(key, (None, b""))
    if kept_version != version:
        draft = draft_of(campaign, side)
        content = whole_sheet(request, draft).content
        if draft.sheet.revision == revision:
            cache.set(key, (version, content), SHARED_SECONDS)
    return HttpResponse(content)
