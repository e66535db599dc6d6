"""Gifts, as lines of the order sheet (P48)."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.core.access import for_players
from campaign.core.models import Membership
from campaign.core.refusals import toast
from campaign.provinces.orders import actions, forms, wording
from campaign.provinces.orders.pages import draft_context
from campaign.provinces.orders.storage import Kind
from campaign.provinces.orders.views.panels import own_draft
from campaign.provinces.orders.views.replies import saves, whole_sheet


@for_players
@require_safe
def giving(request: HttpRequest, seat: Membership) -> HttpResponse:
    draft = own_draft(seat)
    sight, view = draft.sight, draft.sight.view
    if not sight.world.rules.pacts:
        raise Http404
    others = [side for key, side in sight.sides.items() if key != view.side and not side.is_out]
    ceded = {gift.province for gift in draft.plan.gifts}
    own = [key for key, owner in view.owners.items() if owner == view.side and key not in ceded]
    context = {
        "others": others,
        "friends": [side for side in others if not view.hostile(view.side, side.key)],
        "provinces": [(key, sight.place(key)) for key in sorted(own, key=sight.place)],
    }
    return render(request, "provinces/orders/giving.html", draft_context(draft) | context)


@for_players
@saves
def give(request: HttpRequest, seat: Membership) -> HttpResponse:
    data = forms.GiftForm(request.POST).read()
    draft = actions.give(seat, data.pop("turn"), **data).draft
    given = wording.line_of(draft, draft.lines(Kind.GIFT)[-1])
    return toast(whole_sheet(request, draft), str(given))
