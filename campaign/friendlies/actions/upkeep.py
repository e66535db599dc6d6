"""What time, a pause or a change of seats does to friendlies. Runs under the lock."""

from datetime import datetime

from django.db.models import Q

from campaign.battles.models import Battle
from campaign.core.locking import touch
from campaign.core.models import Campaign, Membership, Turn
from campaign.core.registry import Postpone, SeatChange
from campaign.core.schedule import WEEK
from campaign.friendlies import news
from campaign.friendlies.actions.arranging import call_off
from campaign.friendlies.models import Friendly
from campaign.friendlies.pairing import Pairing, players_of
from campaign.friendlies.rounds import a_week_on, round_of, week_began


def review_friendlies(campaign: Campaign, now: datetime) -> datetime | None:
    """Drop the proposals that are dead, and make the round's offers. Says when to look again."""
    if not campaign.has_friendlies:
        return None
    # Who has a battle is known once the armies have moved.
    is_time = campaign.turn is None or campaign.turn.phase == Turn.Phase.BATTLES
    proposed, players = campaign.friendlies.proposed(), players_of(campaign)
    if not is_time and not proposed.exists():
        return None
    dead = Q(lapses_at__lte=now) | ~Q(host__in=players, guest__in=players)
    if is_time:
        dead |= Q(is_offer=True) & ~Q(round=round_of(campaign, now))
    proposed.filter(dead).update(status=Friendly.Status.OFF)
    if is_time:
        _make_offers(campaign, now)
    looks = [*proposed.values_list("lapses_at", flat=True)]
    if campaign.turn is None:
        looks.append(week_began(campaign, now) + WEEK)
    return min(filter(None, looks), default=None)


def _make_offers(campaign: Campaign, now: datetime) -> None:
    if pairs := list(Pairing(campaign, now).pairs()):
        terms = {"round": round_of(campaign, now), "lapses_at": a_week_on(campaign, now)}
        offers = Friendly.objects.bulk_create(
            Friendly(campaign=campaign, is_offer=True, host=a, guest=b, proposed_at=now, **terms)
            for a, b in pairs
        )
        news.tell_offers(campaign, offers)
        touch(campaign)


def postpone_proposals(campaign: Campaign, postpone: Postpone) -> None:
    for friendly in campaign.friendlies.proposed():
        friendly.lapses_at = friendly.lapses_at and postpone(friendly.lapses_at)
        friendly.save(update_fields=["lapses_at"])


def follow_seat(seat: Membership, change: SeatChange) -> None:
    """A friendly is between two people, so nobody inherits one that is not played yet."""
    is_gone = seat.left_at is not None or seat.role == Membership.Role.SPECTATOR
    unplayed = Friendly.objects.live_in(seat.campaign).of(seat).filter(battle__whole_at=None)
    for friendly in unplayed.with_people():
        if is_gone or change is SeatChange.TAKEN_OVER:
            call_off(friendly)
            news.tell_off(friendly, friendly.opponent_of(seat))
        elif friendly.battle and friendly.battle.status == Battle.Status.FIGHTING:
            friendly.battle.parties.filter(players=seat).update(side=seat.side)
