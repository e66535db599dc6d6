from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.core.access import for_members
from campaign.core.models import Membership


@for_members
def people(request: HttpRequest, seat: Membership) -> HttpResponse:
    return render(request, "people/list.html", {"seats": seat.campaign.seats.active()})
