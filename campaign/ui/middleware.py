from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

LEAVES_THE_PAGE = ("Location", "HX-Redirect", "HX-Refresh", "HX-Location")


class PartialsMiddleware:
    """Keeps Back, signing in and Django's messages working when htmx asks for a part of a page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Without this, Back may show a cached part in place of the whole page.
        patch_vary_headers(response, ["HX-Request"])
        htmx = HtmxDetails(request)
        if not htmx:
            return response
        if urlsplit(response.get("Location", "")).path == resolve_url(settings.LOGIN_URL):
            return HttpResponseClientRedirect(
                redirect_to_login(htmx.current_url_abs_path or "/").url
            )
        if not any(header in response for header in LEAVES_THE_PAGE):
            _send_messages_as_toasts(request, response)
        return response


def _send_messages_as_toasts(request: HttpRequest, response: HttpResponse) -> None:
    toasts = [
        {"text": str(message), "level": message.level_tag}
        for message in messages.get_messages(request)
    ]
    if toasts:
        trigger_client_event(response, "toasts", {"toasts": toasts})
