"""How an action says no, and how a page passes that on."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db import DatabaseError
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, gettext_noop
from django.views import defaults
from django_htmx.http import reswap, trigger_client_event

from campaign.core.models import Campaign
from campaign.core.saving import Obstacle, obstacle_behind
from campaign.rules.errors import RuleError

logger = logging.getLogger(__name__)

_NOT_SAVED = {
    Obstacle.BUSY: gettext_noop(
        "The site is busy with other work, so this was not done. Try again in a minute."
    ),
    Obstacle.FULL: gettext_noop(
        "The site’s disk is full, so nothing can be saved. Tell the site’s owner."
    ),
    Obstacle.READ_ONLY: gettext_noop(
        "The site cannot write to its disk, so nothing can be saved. Tell the site’s owner."
    ),
}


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
    except (DatabaseError, OSError) as error:
        if not (reason := _why_not_saved(error)):
            raise
        form.add_error(None, reason)


def _why_not_saved(error: Exception) -> str:
    """Words for a locked database or a disk that takes nothing; none for any other error."""
    obstacle = obstacle_behind(error)
    if obstacle is None:
        return ""
    logger.error("%s (%s)", obstacle.value, error)
    return gettext(_NOT_SAVED[obstacle])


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
    """Shows a refusal that no form caught, such as that of a plain button, or a failure to save."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_post = request.method == "POST"
        if isinstance(error, Campaign.DoesNotExist):  # deleted while this waited for its lock
            return defaults.page_not_found(request, Http404())
        if isinstance(error, Refusal | RuleError):
            reason = explain(error) if is_post else ""
        else:
            reason = _why_not_saved(error)
        if not reason:
            return None
        if is_post and request.headers.get("HX-Request"):
            unchanged = reswap(HttpResponse(status=HTTPStatus.CONFLICT), "none")
            return toast(unchanged, reason, "error")
        if isinstance(error, Refusal | RuleError):
            messages.error(request, reason)
            return go_back(request)
        return _unavailable(reason)


def server_error(request: HttpRequest) -> HttpResponse:
    """The page for an error outside any view, as when a session or a visit cannot be saved."""
    error = sys.exception()
    reason = _why_not_saved(error) if isinstance(error, Exception) else ""
    return _unavailable(reason) if reason else defaults.server_error(request)


def _unavailable(reason: str) -> HttpResponse:
    # Without the request, so that the page needs no database.
    page = render_to_string("503.html", {"reason": reason})
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE)
