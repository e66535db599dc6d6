from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode, urlsplit

import segno
from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.audience import for_token
from accounts.links import absolute
from campaign.core.access import for_masters
from campaign.core.forms import fingerprint
from campaign.core.models import MASTERS, Membership
from campaign.grid.actions import cards
from campaign.grid.models import Card, Squad
from campaign.grid.views.shared import done, on_a_grid, squad_in

_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


@for_masters
@on_a_grid
def sheet(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    issued = Card.objects.filter(squad__campaign=campaign).select_related("user", "seat", "squad")
    by_squad = {card.squad_id: card for card in issued}
    entries = [
        _entry(master, squad, by_squad.get(squad.pk))
        for squad in campaign.squads.select_related("side").order_by("side", "pk")
        if squad.pk in by_squad or not squad.is_gone
    ]
    context = {
        "campaign": campaign,
        "entries": entries,
        "is_unreachable": urlsplit(settings.SITE_URL).hostname in _THIS_COMPUTER,
    }
    return render(request, "grid/cards.html", context)


def _entry(master: Membership, squad: Squad, card: Card | None) -> dict[str, Any]:
    entry: dict[str, Any] = {"squad": squad, "card": card, "seen": card and fingerprint(card.token)}
    # A card opens its side's orders, which a master who plays against it must not see.
    if card and master.audience in (MASTERS, squad.side.key) and cards.is_valid(card):
        url = absolute(reverse("grid:sign_in", args=[card.token]))
        entry |= {"url": url, "code": segno.make_qr(url).svg_data_uri(scale=5, light="#fff")}
    return entry


@for_masters
@on_a_grid
@require_POST
def issue(request: HttpRequest, master: Membership, slug: str | None = None) -> HttpResponse:
    cards.issue(master, squad_in(master, slug) if slug else None)
    return done(request)


@for_masters
@on_a_grid
@require_POST
def revoke(request: HttpRequest, master: Membership, slug: str) -> HttpResponse:
    cards.revoke(master, squad_in(master, slug), request.POST.get("seen", ""))
    return done(request)


@for_token
@never_cache
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    """A camera app may open a link by itself, so only the button signs in."""
    card = cards.valid_card(token)
    if card is None:
        return render(request, "grid/sign_in.html", status=HTTPStatus.NOT_FOUND)
    if request.method != "POST":
        return render(request, "grid/sign_in.html", {"squad": card.squad})
    login(request, card.user)
    home = card.squad.campaign.get_absolute_url()
    return redirect(f"{home}?{urlencode({'squad': card.squad.key})}")
