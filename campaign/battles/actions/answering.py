"""A drawn player says whether he will play."""

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles.actions import summoning
from campaign.battles.actions.assigning import set_players
from campaign.battles.actions.playing import playing
from campaign.battles.models import Battle, Summons
from campaign.battles.summonses import may_pass, may_take_on
from campaign.core.locking import acting, require_under_way, wake
from campaign.core.models import Membership
from campaign.core.refusals import Refusal


def accept(seat: Membership, battle: Battle) -> None:
    """Any other act of his in the battle accepts it too."""
    with playing(seat, battle):
        pass


def pass_on(seat: Membership, battle: Battle) -> None:
    """He may still pass after he has accepted, until somebody reports."""
    with playing(seat, battle) as party:
        if not may_pass(party.battle):
            raise Refusal(_("This battle can no longer be passed on."))
        answer = {"answer": Summons.Answer.PASSED}
        party.summonses.update_or_create(
            seat=seat, defaults=answer, create_defaults=answer | {"drawn_at": timezone.now()}
        )
        summoning.replace(party, seat)


def take_on(seat: Membership, battle: Battle) -> None:
    """Play for his own side, where the site or nobody does, or beside one who is silent."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        seat = campaign.seats.active().get(pk=seat.pk)
        party = campaign.battles.with_parties().get(pk=battle.pk).party_of(seat)
        if party is not None and seat in party.players.all():
            return
        if party is None or not may_take_on(seat, party):
            raise Refusal(_("This battle does not need a player now."))
        set_players(party, [*party.active_players, seat])
        summoning.tell_opponents(party)
        wake(campaign)
