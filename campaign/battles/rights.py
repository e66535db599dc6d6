from collections.abc import Iterable

from campaign.battles.models import Battle
from campaign.core.models import Membership


def judges_of(battle: Battle, masters: Iterable[Membership]) -> list[Membership]:
    """The masters who may rule on a battle: those with no stake in it, if there are any."""
    everyone = list(masters)
    return [master for master in everyone if battle.party_of(master) is None] or everyone


def may_rule(seat: Membership, battle: Battle) -> bool:
    return seat.is_master and seat in judges_of(battle, battle.campaign.seats.masters())
