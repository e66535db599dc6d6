from django.http import FileResponse, HttpRequest
from django.shortcuts import get_object_or_404

from campaign.core.access import for_members
from campaign.core.models import Membership
from campaign.map.models import Atlas


@for_members
def picture(request: HttpRequest, seat: Membership) -> FileResponse:
    """The club's own picture of the map. Uploads are always stored as WebP."""
    atlas = get_object_or_404(Atlas.objects.exclude(picture=""), campaign=seat.campaign)
    return FileResponse(atlas.picture.open(), content_type="image/webp")
