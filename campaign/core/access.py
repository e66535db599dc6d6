"""Guards for a campaign's routes, which all start with `c/<campaign>/`.

A guarded view is called as `view(request, seat, ...)`. To a stranger the campaign does not exist.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from accounts.audience import Audience, declare
from campaign.core.models import Membership, Turn
from campaign.ui.kept_files import is_kept

View = Callable[..., HttpResponseBase]

# Unordered, because Django compiles ORDER BY column by column, and every request pays for it.
SEATS = Membership.objects.filter(left_at=None).select_related("campaign__turn", "side").order_by()


def find_seat(
    request: HttpRequest, campaign_key: str, seats: QuerySet[Membership] = SEATS
) -> Membership | None:
    """The asker's seat, which is also left on the request for the campaign's navigation."""
    if not request.user.is_authenticated:
        return None
    seat = next(iter(seats.filter(user=request.user.pk, campaign__key=campaign_key)), None)
    if seat is not None:
        seat.user = request.user
        request.seat = seat  # type: ignore[attr-defined]
    return seat


def _guard(
    audience: Audience, admits: Callable[[Membership], bool], seats: QuerySet[Membership] = SEATS
) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
            seat = find_seat(request, campaign, seats)
            if seat is None:
                raise Http404
            if not admits(seat):
                raise PermissionDenied
            return view(request, seat, **kwargs)

        return declare(audience)(_never_cached(login_required(guarded)))

    return decorate


def _never_cached(view: View) -> View:
    """Forbid caching, so that the browser's next user finds no side's secrets in it."""

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        if not is_kept(response):
            add_never_cache_headers(response)
        return response

    return answer


for_members = _guard(Audience.MEMBER, lambda seat: True)
for_players = _guard(Audience.PLAYER, lambda seat: seat.side is not None)
for_masters = _guard(Audience.MASTER, lambda seat: seat.is_master)
# The view itself must fetch its object through the seat, so that another side's is a 404.
for_own_side = _guard(Audience.SIDE, lambda seat: True)


def for_members_from(seats: QuerySet[Membership]) -> Callable[[View], View]:
    """For a poll. `seats` is `SEATS` with the columns and annotations that the poll needs."""
    return _guard(Audience.MEMBER, lambda seat: True, seats)


def only_in(ruleset: str) -> Callable[[View], View]:
    """Make a guarded route a 404 in campaigns of any other ruleset."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, seat: Membership, **kwargs: Any) -> HttpResponseBase:
            if seat.campaign.ruleset != ruleset:
                raise Http404
            return view(request, seat, **kwargs)

        return checked

    return decorate


def turn_of(seat: Membership) -> Turn:
    """The present turn, for a page that does not exist without one."""
    if seat.campaign.turn is None:
        raise Http404
    return seat.campaign.turn


def impartial(
    masters: Iterable[Membership], has_stake: Callable[[Membership], object]
) -> list[Membership]:
    """Who may rule on a matter: the masters with no stake in it, or all if each has one."""
    everyone = list(masters)
    return [master for master in everyone if not has_stake(master)] or everyone
