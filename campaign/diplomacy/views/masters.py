from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.core.access import for_masters
from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import Refusal, go_back, shown_on, status_of
from campaign.diplomacy import outcomes
from campaign.diplomacy.access import Reader, waiting_for
from campaign.diplomacy.actions import relaying, writing
from campaign.diplomacy.forms import LetterForm, ReturnForm, SubjectForm
from campaign.diplomacy.models import Letter
from campaign.diplomacy.views.shared import thread_page, threads_page, writing_page

AT_ONCE = 100


@for_masters
@require_safe
def threads(request: HttpRequest, master: Membership) -> HttpResponse:
    reader = Reader(master, as_master=True)
    return threads_page(request, reader, waiting=waiting_for(master).count())


@for_masters
def thread(request: HttpRequest, master: Membership, key: str) -> HttpResponse:
    return thread_page(request, Reader(master, as_master=True), key)


@for_masters
def write(request: HttpRequest, master: Membership) -> HttpResponse:
    def write_each(seat: Membership, **fields: Any) -> Letter:
        return writing.write_privately(seat, **fields)[0]

    return writing_page(
        request,
        Reader(master, as_master=True),
        LetterForm(master, as_master=True, **posted(request)),
        write_each,
        title=_("Write to a side"),
        note=_("Each side gets its own private copy, and can reply."),
    )


@for_masters
def announce(request: HttpRequest, master: Membership) -> HttpResponse:
    return writing_page(
        request,
        Reader(master, as_master=True),
        SubjectForm(**posted(request)),
        writing.announce,
        title=_("Post an announcement"),
        note=_("Everyone in the campaign is told, and it is shown on the campaign's home."),
    )


@for_masters
@require_safe
def relay(request: HttpRequest, master: Membership) -> HttpResponse:
    waiting = waiting_for(master)
    more = waiting[AT_ONCE:].count()
    context = {"campaign": master.campaign, "letters": waiting[:AT_ONCE], "more": more}
    return render(request, "diplomacy/relay.html", context)


@for_masters
@require_POST
def pass_on(request: HttpRequest, master: Membership) -> HttpResponse:
    keys = _chosen(request)
    if not keys:
        raise Refusal(_("Tick at least one letter that is still waiting."))
    outcomes.report(request, asked=len(keys), done=relaying.pass_on(master, keys), returned=False)
    return go_back(request, master.campaign.url("diplomacy:relay"))


@for_masters
def send_back(request: HttpRequest, master: Membership) -> HttpResponse:
    """Return letters to their senders, after asking the master why."""
    keys, back = _chosen(request), master.campaign.url("diplomacy:relay")
    form = ReturnForm(request.POST if "reason" in request.POST else None)
    if keys and form.is_valid():
        with shown_on(form):
            done = relaying.send_back(master, keys, form.cleaned_data["reason"])
            outcomes.report(request, asked=len(keys), done=done, returned=True)
            return redirect(back)
    letters = waiting_for(master).filter(key__in=keys)
    if not letters:
        messages.warning(request, _("Tick at least one letter that is still waiting."))
        return redirect(back)
    context = {"form": form, "letters": letters, "back": back}
    return render(request, "diplomacy/return.html", context, status=status_of(form))


def _chosen(request: HttpRequest) -> set[str]:
    """The letters to act on: the one whose button was pressed, or else the ticked ones."""
    keys = request.GET.getlist("letter") or request.POST.getlist("letter")
    return {key for key in keys if key.isalnum()}
