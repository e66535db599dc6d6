"""A form that is sent after the sign-in has lapsed is handed back, to be sent again.

Nothing of it is stored. A page that htmx sends from stays open under a dialog, which
static/js/sign-in.js shows; a plain form comes back as hidden fields.
"""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render, resolve_url
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views import csrf

from accounts.audience import Audience


class UnsentFormMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if "HX-Redirect" in response:
            if urlsplit(response["HX-Redirect"]).path == resolve_url(settings.LOGIN_URL):
                response["X-Sign-In"] = reverse("accounts:sign_in_again")
        elif _asks_to_sign_in(request, response) and _may_be_sent_again(request):
            return _hand_back(request)
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in voids the tokens of all open pages, so their forms are handed back too."""
    if _may_be_sent_again(request):
        return redirect_to_login(request.get_full_path())
    return csrf.csrf_failure(request, reason)


def _asks_to_sign_in(request: HttpRequest, response: HttpResponse) -> bool:
    query = parse_qs(urlsplit(response.get("Location", "")).query)
    return query.get("next") == [request.get_full_path()]


def _may_be_sent_again(request: HttpRequest) -> bool:
    """Only a form of our own pages: another site's must never be offered with a good token."""
    if request.method != "POST" or request.resolver_match is None:
        return False
    if getattr(request.resolver_match.func, "audience", None) in (Audience.ANYONE, Audience.TOKEN):
        return False
    ours = {f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS}
    return request.headers.get("Origin") in ours


def _hand_back(request: HttpRequest) -> HttpResponse:
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken" and "password" not in name
    ]
    context = {
        "fields": fields,
        # Keys and numbers would tell him nothing; words are shown, so that he can copy them.
        "texts": [value for _name, value in fields if len(value.split()) > 1],
        "files": [file.name for _name, files in request.FILES.lists() for file in files],
    }
    response = render(request, "accounts/unsent.html", context, status=HTTPStatus.FORBIDDEN)
    add_never_cache_headers(response)
    return response
