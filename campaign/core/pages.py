"""What most pages need: a bound form, a page of a list, and a form with one button."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.core.forms import SeenForm
from campaign.core.refusals import shown_on, status_of

T = TypeVar("T")

# Keeps a page number from the address within what SQL's LIMIT takes.
MOST_PAGES = 1_000_000


def posted(request: HttpRequest) -> dict[str, Any]:
    """Keyword arguments that bind a form on POST, and leave it blank otherwise."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def page_of(request: HttpRequest, items: "Sequence[T] | QuerySet[Any, T]", size: int) -> "Page[T]":
    """The page that the request asks for, as `core/_pages.html` links to them.

    Items are counted only up to the first of the next page, so a long list costs no more.
    """
    number = _page_number(request)
    return Paginator(items[: number * size + 1], size).get_page(number)


def numbered_page_of(request: HttpRequest, items: "QuerySet[Any, T]", size: int) -> "Page[T]":
    """The requested page of a list that shows its length, or links to every page."""
    return Paginator(items, size).get_page(_page_number(request))


def _page_number(request: HttpRequest) -> int:
    try:
        return min(max(int(request.GET.get("page", 1)), 1), MOST_PAGES)
    except ValueError:
        return 1


def act_page(
    request: HttpRequest,
    form: BaseForm,
    act: Callable[..., object],
    *,
    title: str,
    back: str,
    about: str = "",
    explanation: str = "",
    button: str = "",
) -> HttpResponse:
    """Show the form; once it is valid, call `act` with its fields and go back."""
    if form.is_valid():
        with shown_on(form), form.as_seen() if isinstance(form, SeenForm) else nullcontext():
            act(**form.cleaned_data)
            messages.success(request, _("Done."))
            return redirect(back)
    context = {
        "form": form,
        "title": title,
        "back": back,
        "about": about,
        "explanation": explanation,
        "button": button,
    }
    return render(request, "core/act.html", context, status=status_of(form))
