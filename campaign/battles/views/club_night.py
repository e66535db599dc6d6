from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaign.battles.club_night import games_of, rounds_of
from campaign.core.access import for_masters
from campaign.core.models import Membership


class NightForm(forms.Form):
    tables = forms.IntegerField(
        label=_("Tables at the club"),
        min_value=1,
        max_value=999,
        required=False,
        help_text=_("Leave it empty if there are enough."),
    )
    places = forms.BooleanField(
        label=_("Name the places"),
        required=False,
        help_text=_("Whoever sees the sheet then learns where the armies are."),
    )


@for_masters
def club_night(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign, form = master.campaign, NightForm(request.GET)
    form.is_valid()  # a faulty field is shown as such, and counts as empty
    context = {
        "campaign": campaign,
        "form": form,
        "rounds": rounds_of(games_of(campaign), form.cleaned_data.get("tables")),
        "names_places": form.cleaned_data.get("places"),
        "now": timezone.now(),
    }
    return render(request, "battles/club_night.html", context)
