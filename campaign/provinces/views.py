from django.http import Http404, HttpRequest, HttpResponse

from campaign.core.access import for_members
from campaign.core.models import Membership
from campaign.provinces.images import audiences_for, image_of
from campaign.provinces.sight import sight_of


@for_members
def image(request: HttpRequest, seat: Membership) -> HttpResponse:
    audience = request.GET.get("for", seat.sight)
    if audience not in audiences_for(seat, seat.campaign.sides.all()):
        raise Http404
    sight = sight_of(seat.campaign, audience)
    headers = {"Content-Disposition": f'attachment; filename="map-{sight.view.turn}.svg"'}
    svg = image_of(sight, f"{seat.campaign.name} · {seat.campaign.turn}", sight.names)
    return HttpResponse(svg, content_type="image/svg+xml", headers=headers)
