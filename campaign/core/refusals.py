"""How an action says no, and how a page passes that on."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django_htmx.http import reswap, trigger_client_event

from campaign.rules.errors import RuleError


class Refusal(Exception):
    """An action was not carried out. Its text names the cause, in the reader's language."""


def explain(error: Refusal | RuleError) -> str:
    return error.render(gettext) if isinstance(error, RuleError) else str(error)


@contextmanager
def shown_on(form: BaseForm) -> Iterator[None]:
    """Put a refusal on the form and carry on after the block, so that what was typed is kept."""
    try:
        yield
    except (Refusal, RuleError) as error:
        form.add_error(None, explain(error))


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The form's cleaned data, or a Refusal that tells its first fault in a toast."""
    for name, errors in form.errors.items():
        label = form[name].label if name in form.fields else ""
        raise Refusal(f"{label}: {errors[0]}" if label else str(errors[0]))
    return form.cleaned_data


def status_of(form: BaseForm) -> HTTPStatus:
    return HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK


def toast(response: HttpResponse, text: str, level: str = "success") -> HttpResponse:
    return trigger_client_event(response, "toast", {"text": text, "level": level})


def go_back(request: HttpRequest, otherwise: str = "/") -> HttpResponse:
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    return redirect(came_from if is_ours else otherwise)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that no form caught, such as that of a plain button."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if request.method != "POST" or not isinstance(error, Refusal | RuleError):
            return None
        if request.headers.get("HX-Request"):
            unchanged = reswap(HttpResponse(status=HTTPStatus.CONFLICT), "none")
            return toast(unchanged, explain(error), "error")
        messages.error(request, explain(error))
        return go_back(request)
