"""Files that a browser may keep for good."""

from typing import TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

Response = TypeVar("Response", bound=HttpResponseBase)

YEAR = 365 * 24 * 60 * 60


def keep_in_browser(response: Response) -> Response:
    """Only for what every member may know, at an address that changes when it does."""
    patch_cache_control(response, private=True, max_age=YEAR, immutable=True)
    return response


def is_kept(response: HttpResponseBase) -> bool:
    return "immutable" in response.get("Cache-Control", "")


class KeptFilesMiddleware(MiddlewareMixin):
    """Such a file is the same whatever the browser's cookies and language."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_kept(response):
            del response["Vary"]
        return response
