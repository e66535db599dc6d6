from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.core.access import only_in
from campaign.core.models import Membership
from campaign.core.refusals import go_back, toast
from campaign.grid.models import Squad
from campaign.grid.storage import KEY

on_a_grid = only_in(KEY)


def squad_in(seat: Membership, slug: str, **filters: Any) -> Squad:
    return get_object_or_404(seat.campaign.squads.select_related("side"), slug=slug, **filters)


def done(request: HttpRequest, text: str = "") -> HttpResponse:
    """The answer to an action that worked. On getting it, the open page fetches itself again."""
    if not request.headers.get("HX-Request"):
        return go_back(request)
    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    return toast(response, text) if text else response
