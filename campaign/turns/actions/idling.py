"""Leaving a side to the site when its players stop coming, and giving it back. Under the lock."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils.translation import gettext_noop

from campaign.battles.models import Battle
from campaign.core import audit
from campaign.core.automation import automated_sides, forsaken_sides
from campaign.core.locking import touch
from campaign.core.models import Campaign, Side, Turn
from campaign.turns import news
from campaign.turns.models import MissedTurn

# A league has no turns, so there a missed deadline counts as one, and each week after it too.
LEAGUE_TURN = timedelta(weeks=1)
UNPLAYED = (Battle.Status.PREPARING, Battle.Status.FIGHTING)


def watch_sides(campaign: Campaign, now: datetime) -> datetime | None:
    """Says when to look again. With turns it need not: only a movement adds a missed turn."""
    sides = list(campaign.sides.filter(is_out=False))
    _give_back(campaign, [side for side in sides if side.forsaken_at])
    if campaign.idle_turns is None:
        return None
    if campaign.turn is not None:
        due = _by_turns(campaign, campaign.idle_turns, sides, now)
    else:
        due = _by_deadlines(campaign.idle_turns, _last_signs(campaign, sides))
    for side, moment in due.items():
        if moment <= now:
            _take_over(campaign, side, now)
    return min((moment for moment in due.values() if moment > now), default=None)


def _last_signs(campaign: Campaign, sides: list[Side]) -> dict[Side, datetime | None]:
    """When each of these sides was last heard from, unless the site plays it already."""
    if not sides:
        return {}
    automated, present = automated_sides(campaign), list(campaign.seats.present())
    return {
        side: max((seat.last_sign for seat in present if seat.side_id == side.pk), default=None)
        for side in sides
        if side.key not in automated
    }


def _by_turns(
    campaign: Campaign, limit: int, sides: list[Side], now: datetime
) -> dict[Side, datetime]:
    """The sides that missed the last `limit` turns, and were unseen since the last one opened."""
    turns: list[Turn] = list(campaign.turns.played().reverse()[:limit])
    if len(turns) < limit:
        return {}
    missed = list(MissedTurn.objects.filter(turn__in=turns).values_list("side", flat=True))
    signs = _last_signs(campaign, [side for side in sides if missed.count(side.pk) == limit])
    return {side: now for side, sign in signs.items() if sign is None or sign < turns[0].opened_at}


def _by_deadlines(limit: int, signs: dict[Side, datetime | None]) -> dict[Side, datetime]:
    """When each side that has left a battle unplayed will have missed `limit` league turns."""
    due = {}
    for side, sign in signs.items():
        neglected = Q(battle__status__in=UNPLAYED, report=None)
        if sign is not None:
            neglected |= Q(battle__opened_at__gt=sign)
        else:
            neglected |= Q(appearances=None, is_automated=False)
        deadlines = side.parties.filter(neglected).values_list("battle__due_at", flat=True)
        if first := min(filter(None, deadlines), default=None):
            due[side] = max(first, sign or first) + LEAGUE_TURN * (limit - 1)
    return due


def _take_over(campaign: Campaign, side: Side, now: datetime) -> None:
    side.forsaken_at = now
    side.save(update_fields=["forsaken_at"])
    for party in side.parties.filter(battle__status__in=UNPLAYED):
        has_stand_in = any(seat.side_id != side.pk for seat in party.active_players)
        if party.report is None and not has_stand_in:
            party.players.clear()
            party.is_automated, party.agrees_to_meet = True, False
            party.save(update_fields=["is_automated", "agrees_to_meet"])
    template = gettext_noop("Began to play for %(side)s, which has no active player")
    audit.log_as_site(campaign, template, side=side)
    news.tell_site_plays(campaign, side)
    touch(campaign)


def _give_back(campaign: Campaign, sides: list[Side]) -> None:
    still = set(forsaken_sides(campaign)) if sides else set()
    for side in sides:
        if side not in still:
            side.forsaken_at = None
            side.save(update_fields=["forsaken_at"])
            audit.log_as_site(campaign, gettext_noop("Stopped playing for %(side)s"), side=side)
            touch(campaign)
