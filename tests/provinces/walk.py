from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.provinces.orders import actions
from campaign.provinces.urls import sheet_patterns
from campaign.turns.actions import mastering
from tests.battles.walk import reds_battle
from tests.support.cast import seat_again, tick
from tests.support.war import SCENARIO, attack


def arguments(cast):
    army = {"campaign": taking_orders(cast).key, "key": "r1"}
    routes = {f"provinces:{pattern.name}": army for pattern in sheet_patterns}
    return routes | {"provinces:wounded": {"battle_key": reds_battle(cast).key}}


def taking_orders(cast):
    """A second war, since the cast's own goes on to its battles."""
    campaign = Campaign.objects.create(name="Taking Orders", ruleset="provinces")
    ruleset_of(campaign).load(campaign, SCENARIO)
    cast = seat_again(cast, campaign)
    mastering.start(cast.master)
    tick(campaign)
    actions.give_order(cast.player, campaign.turn.key, "r1", attack("d"))
    return campaign
