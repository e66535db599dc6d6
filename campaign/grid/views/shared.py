from functools import wraps
from http import HTTPStatus
from typing import Any

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from campaign.core.access import View
from campaign.core.models import Membership, Turn
from campaign.core.refusals import Refusal, go_back, toast
from campaign.grid.models import Squad
from campaign.grid.store import KEY


def on_a_grid(view: View) -> View:
    """Goes under a guard. In a campaign of another ruleset the route does not exist."""

    @wraps(view)
    def checked(request: HttpRequest, seat: Membership, **kwargs: Any) -> HttpResponseBase:
        if seat.campaign.ruleset != KEY:
            raise Http404
        return view(request, seat, **kwargs)

    return checked


def squad_in(seat: Membership, slug: str, **filters: Any) -> Squad:
    return get_object_or_404(seat.campaign.squads.select_related("side"), slug=slug, **filters)


def turn_of(seat: Membership) -> Turn:
    if seat.campaign.turn is None:
        raise Http404
    return seat.campaign.turn


def cleaned(form: BaseForm) -> dict[str, Any]:
    """For a form that stays on the page as it was typed, and is told its fault in a toast."""
    for name, errors in form.errors.items():
        label = form[name].label if name in form.fields else ""
        raise Refusal(f"{label}: {errors[0]}" if label else str(errors[0]))
    return form.cleaned_data


def done(request: HttpRequest, text: str = "") -> HttpResponse:
    """A page that follows the campaign fetches itself again on this answer."""
    if not request.headers.get("HX-Request"):
        return go_back(request)
    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    return toast(response, text) if text else response
