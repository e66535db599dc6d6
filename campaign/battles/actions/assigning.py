"""Who may play for a party, and giving it to them. Runs under the lock."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles import news
from campaign.battles.models import Battle, Party, Summons
from campaign.battles.summonses import answer_deadline
from campaign.core.fields import new_key
from campaign.core.locking import touch
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal


def eligible_players(party: Party) -> list[Membership]:
    """Anyone in the campaign who is not on the other side of the table."""
    seats = party.battle.campaign.seats.active().exclude(role=Membership.Role.SPECTATOR)
    return [seat for seat in seats if party.battle.party_of(seat) in (None, party)]


def set_players(party: Party, players: Sequence[Membership], *, must_answer: bool = False) -> None:
    """With `must_answer`, the newcomers are asked to accept or pass."""
    if party.battle.is_friendly:
        raise Refusal(_("A friendly stays between the two who agreed to it."))
    if not players or not set(players) <= set(eligible_players(party)):
        raise Refusal(_("Choose players of this campaign who are not with the opponent."))
    newcomers = set(players) - set(party.players.all())
    if newcomers == set(players):
        party.agrees_to_meet, party.guest = False, ""  # these were the last players' arrangements
    party.players.set(players)
    party.is_automated = False
    party.save()
    party.summonses.waiting().exclude(seat__in=players).delete()
    party.summonses.filter(seat__in=newcomers).delete()
    if must_answer:
        summon(party.battle.campaign, [(party, seat) for seat in players if seat in newcomers])
    battle = Battle.objects.with_parties().get(pk=party.battle_id)
    touch(battle.campaign)
    if newcomers:
        news.tell_drawn(battle.campaign, [battle], f"assigned:{new_key()}", newcomers)


def summon(campaign: Campaign, drawn: Sequence[tuple[Party, Membership]]) -> None:
    """Ask these players whether they will play. Their battles share one deadline."""
    if campaign.answer_hours is None or not drawn:
        return
    now, deadline = timezone.now(), answer_deadline(campaign, drawn[0][0].battle.due_at)
    Summons.objects.bulk_create(
        Summons(
            party=party, seat=seat, drawn_at=now, answer_by=None if party.is_unaware else deadline
        )
        for party, seat in drawn
    )
