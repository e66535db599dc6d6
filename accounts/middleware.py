from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts import actions
from accounts.models import User
from accounts.reading import language_of, zone_of
from accounts.zones import known_zones

TIME_ZONE_COOKIE = "time_zone"  # set by static/js/time-zone.js
PROLONGED_SESSION_KEY = "prolonged"


class ReaderMiddleware:
    """Activates the language and zone that the user chose, or else his browser's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":  # it must answer when no session can be read
            return self.get_response(request)
        user, zone = request.user, browser_zone(request)
        if isinstance(user, User):
            actions.remember_browser(user, browser_language(request), zone)
            if "HX-Request" not in request.headers:  # a forgotten tab goes on polling
                actions.note_visit(user)
                _prolong_session(request, user)
            # LocaleMiddleware reads this on the way out, so it is not undone here.
            request.LANGUAGE_CODE = language_of(user)
            translation.activate(request.LANGUAGE_CODE)
            zone = zone_of(user)
        with timezone.override(zone or None):
            return self.get_response(request)


def _prolong_session(request: HttpRequest, user: User) -> None:
    """A session runs out a fixed time after its last change, so a visit changes it once a day."""
    today, signed_in = f"{timezone.now():%F}", f"{user.last_login or user.date_joined:%F}"
    if request.session.get(PROLONGED_SESSION_KEY, signed_in) != today:
        request.session[PROLONGED_SESSION_KEY] = today


def browser_language(request: HttpRequest) -> str:
    asks = "Accept-Language" in request.headers or settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    return translation.get_language_from_request(request) if asks else ""


def browser_zone(request: HttpRequest) -> str:
    zone = request.COOKIES.get(TIME_ZONE_COOKIE, "")
    return zone if zone in known_zones() else ""
