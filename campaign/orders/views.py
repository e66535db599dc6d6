from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.core.access import for_own_side, turn_of
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.orders import commanding
from campaign.orders.actions import may_order
from campaign.orders.forms import CommandersForm


@for_own_side
def commanders(request: HttpRequest, seat: Membership, side_key: str) -> HttpResponse:
    campaign = turn_of(seat).campaign
    side = get_object_or_404(campaign.sides, key=side_key)
    if not may_order(seat, side.key):
        raise Http404
    form = CommandersForm(side, **posted(request))
    return act_page(
        request,
        form,
        lambda **_chosen: commanding.appoint(seat, side, form.wanted()),
        title=_("Commanders"),
        about=side.name,
        back=campaign.get_absolute_url() + "#orders" if seat.side else campaign.url("turns:desk"),
        explanation=_(
            "A commander owes the orders of his troops, and his own Ready. While any troops have "
            "no active commander, the side waits for the Ready of all its active players."
        ),
        button=_("Save"),
    )
