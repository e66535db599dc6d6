from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from campaign.core.access import for_members
from campaign.core.models import Membership


@for_members
def pulse(request: HttpRequest, seat: Membership) -> HttpResponse:
    """Open pages ask this whether the campaign has moved on."""
    if request.GET.get("seen") == seat.campaign.revision:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponseClientRefresh()
