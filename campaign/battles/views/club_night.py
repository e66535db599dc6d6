from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaign.battles.club_night import games_of, rounds_of
from campaign.battles.forms import ClubNightForm
from campaign.core.access import for_masters
from campaign.core.models import Membership


@for_masters
def club_night(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign, form = master.campaign, ClubNightForm(request.GET)
    form.is_valid()  # a faulty field is shown as such, and counts as empty
    context = {
        "campaign": campaign,
        "form": form,
        "rounds": rounds_of(games_of(campaign), form.cleaned_data.get("tables")),
        "names_places": form.cleaned_data.get("places"),
        "now": timezone.now(),
    }
    return render(request, "battles/club_night.html", context)
