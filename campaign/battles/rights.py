from collections.abc import Iterable

from campaign.battles.models import Battle
from campaign.core.access import impartial
from campaign.core.models import Membership


def judges_of(battle: Battle, masters: Iterable[Membership]) -> list[Membership]:
    return impartial(masters, has_stake=battle.party_of)


def may_rule(seat: Membership, battle: Battle) -> bool:
    return seat.is_master and seat in judges_of(battle, battle.campaign.seats.masters())
