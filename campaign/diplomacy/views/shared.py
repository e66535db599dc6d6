"""The pages that a player and a master both have, each over the letters that he may know of."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import Max, Window
from django.db.models.functions import RowNumber
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.core.pages import page_of, posted
from campaign.core.refusals import shown_on, status_of
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.access import Reader
from campaign.diplomacy.actions import writing
from campaign.diplomacy.forms import ReplyForm
from campaign.diplomacy.limits import LETTERS_AN_HOUR
from campaign.diplomacy.models import Letter, Offer, Thread
from campaign.diplomacy.pacts import standing
from campaign.diplomacy.pacts.cards import OfferCard, card_of

PER_PAGE = 30
LETTERS_A_PAGE = 50


def threads_page(request: HttpRequest, reader: Reader, **context: Any) -> HttpResponse:
    """A thread is listed by the last of its letters that this reader knows of."""
    latest = reader.shown().values("thread").annotate(at=Max("known_at"))
    thread_ids = latest.order_by("-at", "-thread").values_list("thread", flat=True)
    page = page_of(request, thread_ids, PER_PAGE)
    place = Window(RowNumber(), partition_by="thread", order_by=["-known_at", "-pk"])
    newest = reader.shown().filter(thread__in=list(page)).annotate(place=place).filter(place=1)
    last = {letter.thread_id: letter for letter in newest}
    unread = Counter(reader.unread().values_list("thread", flat=True))
    rows = [
        {
            "letter": last[pk],
            "url": reader.url_of(last[pk].thread),
            "unread": unread[pk],
            "is_own": reader.wrote(last[pk]),
        }
        for pk in page
    ]
    campaign = reader.seat.campaign
    context |= {"reader": reader, "campaign": campaign, "page": page, "rows": rows}
    context["has_pacts"] = standing.has_pacts(campaign)
    return render(request, "diplomacy/threads.html", context)


def thread_page(request: HttpRequest, reader: Reader, key: str) -> HttpResponse:
    """The first page holds the latest letters, and each page reads downwards."""
    page = page_of(request, reader.shown().filter(thread__key=key).reverse(), LETTERS_A_PAGE)
    letters = list(page)[::-1]
    if not letters:
        raise Http404
    thread, campaign = letters[0].thread, reader.seat.campaign
    form = ReplyForm(**posted(request))
    if form.is_valid():
        with shown_on(form):
            return sent(request, reader, writing.reply(reader, thread, **form.cleaned_data))
    elif not form.is_bound and page.number == 1 and _was_returned(letters[-1], reader):
        form = ReplyForm(initial={"body": letters[-1].body})
    new = writing.mark_read(reader, letters)
    cards = _cards(reader, letters) if thread.kind == Thread.Kind.DIPLOMACY else {}
    context = {
        "reader": reader,
        "campaign": campaign,
        "thread": thread,
        "letters": [
            (letter, reader.wrote(letter), letter.pk in new, cards.get(letter.pk))
            for letter in letters
        ],
        "page": page,
        "unread": page.has_other_pages() and reader.unread().filter(thread=thread).count(),
        "form": form,
        "takes_replies": writing.takes_replies(reader, thread),
        "bar": reader.side and writing.bar_to_thread(campaign, reader.side, thread),
    }
    return render(request, "diplomacy/thread.html", context, status=status_of(form))


def _cards(reader: Reader, letters: list[Letter]) -> dict[int, OfferCard]:
    campaign = reader.seat.campaign
    offers = Offer.objects.with_letters().filter(letter__in=[letter.pk for letter in letters])
    rules = ruleset_of(campaign).pact_rules(campaign) if offers else None
    return {each.letter_id: card_of(reader, each, rules) for each in offers} if rules else {}


def _was_returned(letter: Letter, reader: Reader) -> bool:
    """A reply carries no terms, so an offer is rewritten from its card instead."""
    return reader.wrote(letter) and bool(letter.return_reason) and not hasattr(letter, "offer")


def writing_page(
    request: HttpRequest, reader: Reader, form: BaseForm, write: Callable[..., Letter], **page: str
) -> HttpResponse:
    if form.is_valid():
        with shown_on(form):
            return sent(request, reader, write(reader.seat, **form.cleaned_data))
    context = {"reader": reader, "campaign": reader.seat.campaign, "form": form, **page}
    context["most"] = LETTERS_AN_HOUR
    return render(request, "diplomacy/write.html", context, status=status_of(form))


def sent(request: HttpRequest, reader: Reader, letter: Letter) -> HttpResponse:
    waits = letter.status == Letter.Status.WAITING
    messages.success(request, _("Your letter is with the masters.") if waits else _("Sent."))
    return redirect(f"{reader.url_of(letter.thread)}#letter-{letter.key}")
