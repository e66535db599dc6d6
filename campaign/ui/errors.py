"""The page for a request that Django refuses before any view sees it."""

from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return defaults.bad_request(request, exception)
    page = render_to_string("413.html", {"megabytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20})
    return HttpResponse(page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
