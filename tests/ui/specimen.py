"""A URL map with a page that shows every component, and answers for its htmx buttons."""

from pathlib import Path

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.template import engines
from django.urls import path
from django.utils import timezone

from campaign import urls
from campaign.ui import widgets
from campaign.ui.templatetags.ui import Tab

PLACES = {
    "house": "Home",
    "map": "Map",
    "swords": "Battles",
    "mail": "Letters",
    "history": "History",
    "users": "People",
    "gavel": "Desk",
}
LINKS = [
    Tab(f"/{icon}", icon, label, waiting=n % 3, current=not n)
    for n, (icon, label) in enumerate(PLACES.items())
]


class Report(forms.Form):
    title = forms.CharField(help_text="Of the <First> army.")
    fallen = forms.IntegerField(min_value=0, max_value=2, widget=widgets.Stepper)
    order = forms.ChoiceField(
        choices=[(order, order) for order in ("Hold", "Scout", "March", "Attack")],
        widget=widgets.Segmented,
    )
    day = forms.DateField(widget=widgets.DateInput, required=False)
    due = forms.DateTimeField(widget=widgets.DateTimeInput, required=False)
    withdraw = forms.BooleanField(required=False)


def specimen(request):
    source = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    form = Report({"fallen": 1, "order": "March"})
    context = {"links": LINKS, "form": form, "now": timezone.now()}
    return HttpResponse(engines["django"].from_string(source).render(context, request))


def answer(request, status):
    return HttpResponse(f"Answered {status}", status=status)


def save(request):
    messages.success(request, "Сохранено <b>")
    return HttpResponse("Saved")


urlpatterns = [
    path("specimen/", specimen),
    path("answer/<int:status>/", answer),
    path("save/", save),
    path("private/", login_required(save)),
    path("error/<name>/", lambda request, name: render(request, f"{name}.html")),
    *urls.urlpatterns,
]
