"""Prizes are noted here and paid by the ruleset's aftermath, so a replayed turn pays them again.

Runs under the lock.
"""

from campaign.battles.models import Battle
from campaign.core.models import Campaign
from campaign.friendlies.models import Friendly, Prize
from campaign.friendlies.prizes import are_paid


def award(battle: Battle) -> None:
    campaign = battle.campaign
    if campaign.turn is None or not are_paid(campaign):
        return
    number = campaign.turn.number
    sides = [party.side for party in battle.parties.all() if party.side and not party.side.is_out]
    for side in dict.fromkeys(sides):
        paid = Prize.objects.filter(side=side, turn_number=number, coins__gt=0)
        if paid.count() < campaign.paid_friendlies:
            battle.friendly.prizes.create(
                side=side, coins=campaign.friendly_coins, turn_number=number
            )


def take_back(campaign: Campaign, friendly: Friendly) -> None:
    if campaign.turn is None:
        return
    number = campaign.turn.number
    friendly.prizes.filter(turn_number__gte=number).delete()
    for prize in list(friendly.prizes.all()):
        friendly.prizes.create(side_id=prize.side_id, coins=-prize.coins, turn_number=number)
