from typing import cast

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.audience import for_signed_in
from accounts.models import User
from campaign.battles.models import Appearance
from campaign.core.access import for_members
from campaign.core.models import Membership
from campaign.core.pages import page_of
from campaign.gazette.careers import Career
from campaign.gazette.people import people_of
from campaign.gazette.readers import Reader
from campaign.gazette.standings import standings_of
from campaign.gazette.tellings import tell
from campaign.gazette.views import shared

PAGE_SIZE = 20


@for_members
def issue(request: HttpRequest, seat: Membership, number: int | None = None) -> HttpResponse:
    """The same for every member, so a master sees just what his players do."""
    return shared.issue_page(request, Reader(seat.campaign), number)


@for_members
def story(request: HttpRequest, seat: Membership) -> HttpResponse:
    if not seat.campaign.has_ended:
        return redirect(seat.campaign.url("gazette:front"))
    return shared.story_page(request, Reader(seat.campaign))


@for_members
def map_file(request: HttpRequest, seat: Membership, number: int | None = None) -> HttpResponse:
    return shared.map_file(Reader(seat.campaign), number)


@for_members
def photograph(request: HttpRequest, seat: Membership, file_key: str) -> FileResponse:
    return shared.photograph_file(Reader(seat.campaign, seat), file_key)


@for_members
def standings(request: HttpRequest, seat: Membership) -> HttpResponse:
    if seat.campaign.is_in_setup:
        return redirect(seat.campaign.url("gazette:front"))
    reader = Reader(seat.campaign, seat)
    context = shared.frame_of(reader) | {"standings": standings_of(reader)}
    return render(request, "gazette/standings.html", context)


@for_members
def player(request: HttpRequest, seat: Membership, person_key: str) -> HttpResponse:
    campaign, reader = seat.campaign, Reader(seat.campaign, seat)
    person = next((each for each in people_of(campaign) if each.key(campaign) == person_key), None)
    if person is None or campaign.is_in_setup:
        raise Http404
    his = Appearance.objects.filter(person.rows).values("party__battle")
    battles = reader.battles().filter(pk__in=his).order_by("-settled_at", "key").with_parties()
    page, table = page_of(request, battles, PAGE_SIZE), standings_of(reader)
    context = shared.frame_of(reader) | {
        "person": person,
        "row": table.players.get(person),
        "citations": [each for each in table.citations if each.award.to == person],
        "lacks_battles": table.lacks_battles and person.user != seat.user,
        "page": page,
        "tellings": tell(reader, page),
    }
    return render(request, "gazette/player.html", context)


@for_signed_in
def my_battles(request: HttpRequest) -> HttpResponse:
    career = Career(cast(User, request.user))
    page = page_of(request, career.battles(), PAGE_SIZE)
    context = {"seasons": career.seasons(), "page": page, "entries": career.tell(page)}
    return render(request, "gazette/my_battles.html", context)
