"""The one poll of an open map. It is most of what a busy site is asked."""

from http import HTTPStatus

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaign.core.access import SEATS, find_seat, for_members_from
from campaign.core.models import Membership
from campaign.diplomacy.models import Remark
from campaign.orders.models import Sheet
from campaign.provinces.orders import recent
from campaign.provinces.orders.pages import stage_of
from campaign.provinces.orders.views.panels import own_draft
from campaign.provinces.orders.views.replies import some_rows, whole_sheet

_SHEET = Sheet.objects.filter(turn=OuterRef("campaign__turn"), side=OuterRef("side"))
_REMARKS = Remark.objects.filter(side=OuterRef("side"))
_FOLLOWERS = SEATS.only(
    *("role", "benched_at", "side__key"),
    *(
        "campaign__key",
        "campaign__status",
        "campaign__revision",
        "campaign__turn__key",
        "campaign__turn__phase",
    ),
).annotate(
    sheet_revision=Subquery(_SHEET.values("revision")),
    latest_remark=Subquery(_REMARKS.values("key")[:1]),
)


@for_members_from(_FOLLOWERS)
@require_safe
def follow(request: HttpRequest, seat: Membership) -> HttpResponse:
    """Renew no more of the page than has changed."""
    campaign, asked, found = seat.campaign, request.GET, vars(seat)
    if asked.get("stage") != stage_of(seat):
        # A reload would keep the scroll position, and what is owed now is at the top.
        return HttpResponseClientRedirect(campaign.get_absolute_url())
    answer = HttpResponse(status=HTTPStatus.NO_CONTENT)
    if asked.get("seen") != campaign.revision:
        trigger_client_event(answer, "war:changed")
    elif seat.side and campaign.turn and asked.get("sheet", "") != (found["sheet_revision"] or ""):
        answer = _shared_sheet(request, seat, found["sheet_revision"] or "")
    if asked.get("remark", "") != (found["latest_remark"] or ""):
        trigger_client_event(answer, "council:spoken")
    return answer


def _shared_sheet(request: HttpRequest, seat: Membership, revision: str) -> HttpResponse:
    """After a save every teammate's page asks for the same change, so it is drawn once for them.

    It is kept under what an open page itself goes by, and under all that sets its readers apart.
    """
    campaign, cache, side_id = seat.campaign, caches["template_fragments"], seat.side_id or 0
    armies = recent.armies_to_redraw(side_id, request.GET.get("sheet", ""), revision)
    part = "rows" if armies else (_has_pressed_ready(seat), seat.is_benched)
    reader = [side_id, part, get_language(), get_current_timezone_name()]
    key = make_template_fragment_key("sheet_reply", reader)
    version = stage_of(seat), campaign.revision, revision
    kept_version, content = cache.get(key, (None, b""))
    if kept_version == version:
        return HttpResponse(content)
    whole_seat = find_seat(request, campaign.key)
    if whole_seat is None:
        raise Http404
    draft = own_draft(whole_seat)
    if (stage_of(whole_seat), whole_seat.campaign.revision, draft.sheet.revision) != version:
        return whole_sheet(request, draft)
    answer = some_rows(request, draft, armies)
    cache.set(key, (version, answer.content), recent.KEPT_SECONDS)
    return answer


def _has_pressed_ready(seat: Membership) -> bool:
    sheets = Sheet.objects.filter(turn=seat.campaign.turn_id, side=seat.side_id or 0)
    return sheets.filter(ready_seats=seat.pk).exists()
