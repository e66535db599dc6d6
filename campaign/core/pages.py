"""The page that most acts need: one form, one button, and a way back."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.core.refusals import shown_on, status_of


def posted(request: HttpRequest) -> dict[str, Any]:
    """Keyword arguments that bind a form on POST, and leave it blank otherwise."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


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
        with shown_on(form):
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
