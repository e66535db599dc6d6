"""Who may attach an army list to a battle, and who may read one."""

from dataclasses import dataclass

from campaign.battles.kinds import kind_of
from campaign.battles.models import ArmyList, Battle, Party
from campaign.battles.rights import may_rule
from campaign.core.models import Membership

LISTS_KEPT = 30


@dataclass(frozen=True)
class PartyLists:
    """One party's lists, as one reader may know them. Teammates bring one each."""

    party: Party
    has_sent: bool
    lists: list[ArmyList]
    allowed: int | None

    @property
    def total(self) -> float:
        return round(sum(each.total or 0 for each in self.lists), 2)

    @property
    def excess(self) -> float:
        return 0 if self.allowed is None else max(round(self.total - self.allowed, 2), 0)


def lists_in(battle: Battle) -> list[ArmyList]:
    """Each sender's last. A roll-back over a carried battle can bring an older one along."""
    found = ArmyList.objects.filter(party__battle=battle).select_related("user")
    return list({(each.party_id, each.sender_id): each for each in found}.values())


def is_over(battle: Battle) -> bool:
    """A battle that is carried over or rolled back is yet to be played, with the same lists."""
    is_settled = battle.status == Battle.Status.SETTLED and not battle.is_rolled_back
    return is_settled or battle.campaign.has_ended


def may_send(seat: Membership, battle: Battle) -> bool:
    party = battle.party_played_by(seat)
    is_to_be_played = battle.is_open and not battle.is_rolled_back and not is_over(battle)
    is_at_a_table = not kind_of(battle).is_played_on_screen(battle)
    return party is not None and not party.is_unaware and is_to_be_played and is_at_a_table


def may_withdraw(seat: Membership, battle: Battle, army_list: ArmyList) -> bool:
    """Only a master removes a shown list, or a player could send one just to see the other."""
    party = battle.party_played_by(seat)
    if party is not None and party.pk == army_list.party_id and not army_list.is_shown:
        return may_send(seat, battle)
    return may_rule(seat, battle) and _may_read(seat, battle, army_list)


def lists_by_party(seat: Membership, battle: Battle) -> list[PartyLists]:
    """Nothing until a list is sent, or for one who may not know of the battle."""
    lists = lists_in(battle)
    is_stranger = not (battle.is_known_to(seat) or seat.campaign.has_ended)
    if not lists or (is_stranger and not _only_judges(seat, battle)):
        return []
    found = []
    for party in battle.parties.all():
        sent = [each for each in lists if each.party_id == party.pk]
        read = [each for each in sent if _may_read(seat, battle, each)]
        allowed = kind_of(battle).list_limit(party) if party.briefing else None
        found.append(PartyLists(party, bool(sent), read, allowed))
    return found


def _only_judges(seat: Membership, battle: Battle) -> bool:
    """A sole master rules on his own battle too, but waits for its lists like any player."""
    return battle.party_of(seat) is None and may_rule(seat, battle)


def _may_read(seat: Membership, battle: Battle, army_list: ArmyList) -> bool:
    party = battle.party_of(seat)
    if party is None or party.is_unaware:
        return seat.campaign.has_ended or _only_judges(seat, battle)
    # In a game between two of one side, their teammates belong to neither party.
    is_ours = party.pk == army_list.party_id and (
        seat in party.players.all() or all(p.side_id != party.side_id for p in party.opponents)
    )
    return is_ours or army_list.is_shown or is_over(battle)
