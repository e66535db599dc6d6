from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.audience import for_anyone
from campaign.core.access import for_members
from campaign.core.files import send_file
from campaign.core.models import Membership
from campaign.gazette.readers import Reader
from campaign.invasions import overview, tracker
from campaign.invasions.models import Invasion
from campaign.invasions.views.shared import find_invasion, require_invasions


@for_members
def invasion_list(request: HttpRequest, seat: Membership) -> HttpResponse:
    require_invasions(seat)
    return render(request, "invasions/list.html", overview.of(seat, with_map=False))


@for_members
def tracker_page(request: HttpRequest, seat: Membership, invasion_key: str) -> HttpResponse:
    context = tracker.for_member(find_invasion(seat, invasion_key), seat)
    return render(request, "invasions/tracker.html", context)


def _published(key: str) -> Invasion:
    return get_object_or_404(Invasion.objects.with_sides(), key=key, is_public=True)


@for_anyone
@never_cache
@require_safe
def public_page(request: HttpRequest, invasion_key: str) -> HttpResponse:
    invasion = _published(invasion_key)
    reader = Reader(invasion.campaign, is_outside=True)
    context = tracker.for_anyone(invasion, tracker.public_pictures(invasion), reader)
    return render(request, "invasions/tracker.html", context)


@for_anyone
@never_cache
@require_safe
def public_picture(request: HttpRequest, invasion_key: str, field_key: str) -> FileResponse:
    invasion = _published(invasion_key)
    if field_key not in tracker.public_pictures(invasion):
        raise Http404
    return send_file(invasion.campaign.battlefields.get(key=field_key).picture)
