from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.audience import for_signed_in
from campaign.core.pages import posted
from campaign.core.refusals import shown_on, status_of
from campaign.invasions.actions.quick_start import start_invasion
from campaign.invasions.forms.quick_start import QuickInvasionForm
from campaign.setup.views.creating import starter_of


@for_signed_in
def quick_invasion(request: HttpRequest) -> HttpResponse:
    user, form = starter_of(request), QuickInvasionForm(**posted(request))
    if form.is_valid():
        with shown_on(form):
            return redirect(start_invasion(user, **form.cleaned_data))
    return render(request, "invasions/quick_start.html", {"form": form}, status=status_of(form))
