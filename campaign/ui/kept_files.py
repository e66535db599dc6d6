"""Responses that a browser may cache for a year without asking again."""

from typing import TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

Response = TypeVar("Response", bound=HttpResponseBase)

YEAR = 365 * 24 * 60 * 60


def keep_in_browser(response: Response) -> Response:
    """Mark a response as immutable. Every member must be allowed to see it, and its address must
    change whenever its content does."""
    patch_cache_control(response, private=True, max_age=YEAR, immutable=True)
    return response


def is_kept(response: HttpResponseBase) -> bool:
    return "immutable" in response.get("Cache-Control", "")


class KeptFilesMiddleware(MiddlewareMixin):
    """Removes `Vary` from immutable responses, or a new cookie would fetch them again."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_kept(response):
            del response["Vary"]
        return response
