from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.admin import ReadOnlyAdmin
from campaign.core.admin_site import mastered_by
from campaign.core.models import Membership
from campaign.diplomacy import outcomes
from campaign.diplomacy.access import Reader
from campaign.diplomacy.actions import relaying
from campaign.diplomacy.forms import ReturnForm
from campaign.diplomacy.models import Deed, Letter, Offer, Pact
from campaign.diplomacy.pacts import standing
from campaign.ui.templatetags.ui import paragraphs


@admin.register(Letter)
class LetterAdmin(ReadOnlyAdmin):
    list_display = ["subject", "status", "route", "excerpt", "turn_number", "written_at"]
    list_filter = ["status", "thread__campaign", "thread__kind"]
    ordering = ["-pk"]
    fields = (
        "subject", "route", "author_name", "text", "turn_number", "written_at",
        "status", "delivered_at", "return_reason",
    )  # fmt: skip
    actions = ["pass_on", "send_back"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        letters = super().get_queryset(request).filter(_overseen(request, "pk__in"))
        return letters.select_related("thread", "sender").prefetch_related("thread__sides")

    @admin.display(description=_("subject"))
    def subject(self, letter: Letter) -> str:
        return letter.thread.subject

    @admin.display(description=_("from and to"))
    def route(self, letter: Letter) -> str:
        return letter.route

    @admin.display(description=_("author"))
    def author_name(self, letter: Letter) -> str:
        return letter.author_name

    @admin.display(description=pgettext_lazy("of a letter", "text"))
    def excerpt(self, letter: Letter) -> str:
        return Truncator(letter.body).chars(300)

    @admin.display(description=pgettext_lazy("of a letter", "text"))
    def text(self, letter: Letter) -> SafeString:
        return paragraphs(letter.body)

    @admin.action(description=_("Pass on the chosen letters"), permissions=["view"])
    def pass_on(self, request: HttpRequest, letters: QuerySet[Letter]) -> None:
        chosen = _by_master(request, letters)
        done = sum(relaying.pass_on(master, keys) for master, keys in chosen.items())
        outcomes.report(request, asked=len(letters), done=done, returned=False)

    @admin.action(description=_("Return the chosen letters"), permissions=["view"])
    def send_back(self, request: HttpRequest, letters: QuerySet[Letter]) -> HttpResponse | None:
        form = ReturnForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            context = {"title": _("Return to the sender"), "form": form, "letters": letters}
            context |= self.admin_site.each_context(request)
            return TemplateResponse(request, "diplomacy/admin_return.html", context)
        chosen, reason = _by_master(request, letters), form.cleaned_data["reason"]
        done = sum(relaying.send_back(master, keys, reason) for master, keys in chosen.items())
        outcomes.report(request, asked=len(letters), done=done, returned=True)
        return None


@admin.register(Pact)
class PactAdmin(ReadOnlyAdmin):
    """Pacts change only as a turn opens, so they are made and ended on the desk."""

    list_display = ["first", "second", "kind", "until", "is_fixed", "desk"]
    list_filter = ["campaign", "kind"]
    list_select_related = ["campaign", "first", "second"]

    @admin.display(description=_("Desk"))
    def desk(self, pact: Pact) -> SafeString:
        url = pact.campaign.url("diplomacy:masters_pacts")
        return format_html('<a href="{}">{}</a>', url, _("Make or end a pact"))


@admin.register(Offer)
class OfferAdmin(ReadOnlyAdmin):
    list_display = ["route", "kind", "turns", "stands"]
    list_filter = ["to__campaign", "kind"]
    ordering = ["-pk"]
    fields = ["route", "kind", "turns", "stands", "closed_in"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        offers = super().get_queryset(request).filter(_overseen(request, "letter__in"))
        return offers.select_related("letter__sender", "letter__thread", "to__campaign__turn")

    @admin.display(description=_("from and to"))
    def route(self, offer: Offer) -> str:
        return f"{offer.sender} → {offer.to}"

    @admin.display(description=_("status"))
    def stands(self, offer: Offer) -> str:
        return str(offer.status_in(offer.to.campaign).label)


@admin.register(Deed)
class DeedAdmin(ReadOnlyAdmin):
    list_display = ["act", "side", "partner", "kind", "turns", "turn_number"]
    list_filter = ["campaign", "act"]
    list_select_related = ["side", "partner"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        overseen = Q(pk__in=[])
        for master in mastered_by(request).values():
            overseen |= standing.overseen_by(master)
        return super().get_queryset(request).filter(overseen)


def _overseen(request: HttpRequest, lookup: str) -> Q:
    """A filter by the letters that the asker may read as a master."""
    overseen = Q(pk__in=[])
    for master in mastered_by(request).values():
        overseen |= Q(**{lookup: Reader(master, as_master=True).letters()})
    return overseen


def _by_master(request: HttpRequest, letters: QuerySet[Letter]) -> dict[Membership, list[str]]:
    keys: dict[Membership, list[str]] = {}
    for letter in letters:
        keys.setdefault(mastered_by(request)[letter.thread.campaign_id], []).append(letter.key)
    return keys
