from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.core.access import for_members
from campaign.core.files import send_file
from campaign.core.models import Membership
from campaign.map.images import audiences_for, image_of
from campaign.map.models import Atlas
from campaign.map.sight import sight_of


@for_members
def picture(request: HttpRequest, seat: Membership) -> FileResponse:
    """The club's own picture of the map. Uploads are always stored as WebP."""
    atlas = get_object_or_404(Atlas.objects.exclude(picture=""), campaign=seat.campaign)
    return send_file(atlas.picture)


@for_members
def image(request: HttpRequest, seat: Membership) -> HttpResponse:
    audience = request.GET.get("for", seat.sight)
    if audience not in audiences_for(seat, seat.campaign.sides.all()):
        raise Http404
    sight = sight_of(seat.campaign, audience)
    headers = {"Content-Disposition": f'attachment; filename="map-{sight.view.turn}.svg"'}
    return HttpResponse(image_of(sight), content_type="image/svg+xml", headers=headers)
