from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.core.access import for_masters
from campaign.core.forms import SeenReasonForm
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.people.actions import benching


@for_masters
def bench(request: HttpRequest, master: Membership, seat_key: str) -> HttpResponse:
    seat = get_object_or_404(master.campaign.seats.active(), key=seat_key)
    form = SeenReasonForm(**posted(request))
    form.watch(seat, lambda seat: (seat.user_id, seat.is_benched_by_master))
    if seat.is_benched_by_master:
        title, explanation = _("Take off the bench"), _("He can be drawn for battles again.")
    else:
        title = _("Put on the bench")
        explanation = _(
            "He keeps his seat and may give orders, but gets no games until a master takes him "
            "off the bench. His unplayed battles are drawn again."
        )
    return act_page(
        request,
        form,
        partial(benching.set_benched, master, seat, not seat.is_benched_by_master),
        title=title,
        button=title,
        about=str(seat),
        back=master.campaign.url("people:list"),
        explanation=explanation,
    )
