"""The public page. It is the same for everybody, signed in or not."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.audience import for_anyone
from campaign.core.models import Campaign
from campaign.gazette.feed import feed_of
from campaign.gazette.pictures import png_of, preview_of
from campaign.gazette.readers import Reader
from campaign.gazette.views import shared

View = Callable[..., HttpResponseBase]


def if_public(view: View) -> View:
    """Calls `view(request, reader, ...)`. Nothing is cached, so closing the page closes it."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
        public = Campaign.objects.filter(has_public_page=True).select_related("turn")
        reader = Reader(get_object_or_404(public, key=campaign), is_outside=True)
        return view(request, reader, **kwargs)

    return for_anyone(never_cache(require_safe(guarded)))


@if_public
def issue(request: HttpRequest, reader: Reader, number: int | None = None) -> HttpResponse:
    if number is None and reader.campaign.has_ended:
        return shared.story_page(request, reader)
    return shared.issue_page(request, reader, number)


@if_public
def map_file(request: HttpRequest, reader: Reader, number: int | None = None) -> HttpResponse:
    return shared.map_file(reader, number)


@if_public
def preview(request: HttpRequest, reader: Reader, number: int | None = None) -> HttpResponse:
    png = png_of(preview_of(reader, shared.find_issue(reader, number)))
    if png is None:
        return HttpResponse(status=503, headers={"Retry-After": "10"})
    return HttpResponse(png, content_type="image/png")


@if_public
def photograph(request: HttpRequest, reader: Reader, file_key: str) -> FileResponse:
    return shared.photograph_file(reader, file_key)


@if_public
def feed(request: HttpRequest, reader: Reader) -> HttpResponse:
    atom = feed_of(reader)
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)
