"""Who may play for a party, and giving it to them. Runs under the lock."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.battles import news
from campaign.battles.models import Battle, Party
from campaign.core.fields import new_key
from campaign.core.locking import touch
from campaign.core.models import Membership
from campaign.core.refusals import Refusal


def eligible_players(party: Party) -> list[Membership]:
    """Anyone in the campaign who is not on the other side of the table."""
    seats = party.battle.campaign.seats.active().exclude(role=Membership.Role.SPECTATOR)
    return [seat for seat in seats if party.battle.party_of(seat) in (None, party)]


def set_players(party: Party, players: Sequence[Membership]) -> None:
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
    battle = Battle.objects.with_parties().get(pk=party.battle_id)
    touch(battle.campaign)
    if newcomers:
        news.tell_drawn(battle.campaign, [battle], f"assigned:{new_key()}", newcomers)
