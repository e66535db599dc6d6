from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.core.access import for_members
from campaign.core.files import send_file
from campaign.core.models import Membership
from campaign.map.drawing import board_file
from campaign.map.facts import map_facts_or_404
from campaign.map.models import Atlas
from campaign.ui.kept_files import keep_in_browser


@for_members
@require_safe
def board(request: HttpRequest, seat: Membership) -> HttpResponse:
    """The land as SVG, which every member knows. An outdated `v` is a 404: it would not fit."""
    map_facts = map_facts_or_404(seat.campaign)
    version = request.GET.get("v")
    if version not in (None, map_facts.board_digest):
        raise Http404
    response = HttpResponse(board_file(map_facts.board), content_type="image/svg+xml")
    return keep_in_browser(response) if version else response


@for_members
def picture(request: HttpRequest, seat: Membership) -> FileResponse:
    """The club's own picture of the map. Uploads are always stored as WebP."""
    atlas = get_object_or_404(Atlas.objects.exclude(picture=""), campaign=seat.campaign)
    response = send_file(atlas.picture)
    is_named = request.GET.get("v") == atlas.picture_version
    return keep_in_browser(response) if is_named else response
