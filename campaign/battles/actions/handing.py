"""How a battle changes hands: by its player's wish, or because his seat has changed."""

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.battles import news
from campaign.battles.actions import recording
from campaign.battles.actions.assigning import eligible_players, set_players
from campaign.battles.actions.playing import playing
from campaign.battles.actions.summoning import (
    afresh,
    draw_again,
    drop_arrangements,
    is_kept_for_a_newcomer,
    tell_opponents,
)
from campaign.battles.models import Battle, Party
from campaign.core.fields import new_key
from campaign.core.locking import touch
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.core.registry import SeatChange
from campaign.people.availability import Availability


def teammates(party: Party) -> list[Membership]:
    """The members who could join this party's players and learn nothing new by it."""
    return [seat for seat in _bystanders(party) if seat.side_id == party.side_id]


def stand_ins(party: Party) -> list[Membership]:
    """The members of no enemy side who may play for the party, and so see its briefing."""
    is_open_to_all = party.is_veiled or (
        party.side_id is None and party.battle.campaign.neutrals == Campaign.Neutrals.ANYONE
    )
    return [
        seat
        for seat in _bystanders(party)
        if seat.side_id != party.side_id
        and (seat.side is None or seat.side.is_out or is_open_to_all)
    ]


def _bystanders(party: Party) -> list[Membership]:
    others = [seat for seat in eligible_players(party) if seat not in party.players.all()]
    return [seat for seat in others if not seat.is_benched]


def hand_over(seat: Membership, battle: Battle, to: Membership) -> None:
    with playing(seat, battle) as party:
        _check_can_take(party, to, [*teammates(party), *stand_ins(party)])
        set_players(
            party, [*(each for each in party.active_players if each != seat), to], must_answer=True
        )
        tell_opponents(party)


def bring_along(seat: Membership, battle: Battle, teammate: Membership) -> None:
    with playing(seat, battle) as party:
        _check_can_take(party, teammate, teammates(party))
        set_players(party, [*party.active_players, teammate])
        recording.follow_line_up(party)
        tell_opponents(party)


def name_guest(seat: Membership, battle: Battle, name: str) -> None:
    """Record who plays at the table without an account. An empty name removes the guest."""
    with playing(seat, battle) as party:
        if name != party.guest:
            party.guest = name
            party.save(update_fields=["guest"])
            touch(party.battle.campaign)
            tell_opponents(party)


def _check_can_take(party: Party, seat: Membership, allowed: list[Membership]) -> None:
    if party.battle.is_whole:
        raise Refusal(_("This battle has been played already."))
    if seat not in allowed:
        raise Refusal(_("%(person)s cannot take part in this battle.") % {"person": seat})
    if Availability(party.battle.campaign, party.battle.due_at).is_away(seat):
        raise Refusal(_("%(person)s is away on the days for this battle.") % {"person": seat})


def follow_seat(seat: Membership, change: SeatChange) -> None:
    """Update the open battles after a change to a seat. Runs under the lock."""
    if change is SeatChange.TAKEN_OVER:
        _follow_takeover(seat)
    else:
        _follow_move(seat)


def _follow_move(seat: Membership) -> None:
    """Take the seat off other sides' open battles, and draw players for its own side's."""
    side = seat.side_id if seat.left_at is None else None
    concerned = Party.objects.filter(Q(players=seat) | Q(side=side)).values("battle")
    for battle in seat.campaign.battles.of_the_war().open().filter(pk__in=concerned).with_parties():
        for party in battle.parties.all():
            is_his_side = side is not None and party.side_id == side
            if seat in party.players.all() and not is_his_side:
                _stand_down(party, seat)
            elif party.side_id == side and seat.left_at is None and _needs_a_draw(party):
                draw_again(party)


def _needs_a_draw(party: Party) -> bool:
    """Whether the party lacks a player and is not kept for an invited replacement."""
    return party.lacks_a_player and not is_kept_for_a_newcomer(party)


def _stand_down(party: Party, seat: Membership) -> None:
    # A seat that was left stays on a battle that nobody can take, for its replacement to find.
    if seat.left_at is None:
        party.players.remove(seat)
    party = afresh(party)
    if party.active_players:
        party.players.remove(seat)
    elif not draw_again(party, without=[seat]):
        drop_arrangements(party)
        news.ask_for_players(seat.campaign, [party.battle], new_key())


def _follow_takeover(seat: Membership) -> None:
    """The newcomer hears of the seat's battles, and has agreed to no date yet."""
    recording.claim(seat)
    battles = list(
        seat.campaign.battles.of_the_war().open().filter(parties__players=seat).with_parties()
    )
    for battle in battles:
        party = battle.party_played_by(seat)
        if party is not None and party.active_players == [seat]:
            drop_arrangements(party)
            tell_opponents(party)
    news.tell_drawn(seat.campaign, battles, f"taken:{new_key()}", [seat])
