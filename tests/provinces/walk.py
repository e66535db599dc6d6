from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of
from campaign.provinces.models import HeroName
from campaign.provinces.orders import actions
from campaign.provinces.urls import sheet_patterns
from campaign.turns.actions import mastering
from tests.battles.walk import reds_battle
from tests.support.cast import seat_again, tick
from tests.support.points import in_points
from tests.support.war import SCENARIO, attack, battle_at, move, place


def arguments(cast):
    HeroName.objects.create(
        turn=cast.campaign.turn, side=cast.player.side, regiment="r1b", name="Ulf"
    )
    army = {"campaign": taking_orders(cast).key, "key": "r1"}
    routes = {f"provinces:{pattern.name}": army for pattern in sheet_patterns}
    battle = against_green(in_points(cast))
    points_war = {"campaign": battle.campaign.key}
    return routes | {
        "provinces:wounded": {"battle_key": reds_battle(cast).key},
        "provinces:retreat": points_war | {"battle_key": battle.key},
        "provinces:forces": points_war,
        "provinces:edit_force": points_war,
    }


def against_green(cast):
    """A battle that is none of the enemy's business."""
    place(
        cast,
        r1={"side": "red", "at": "b", "regiments": {}, "points": 9},
        g1={"side": "green", "at": "c", "regiments": {}, "points": 9},
    )
    move(cast, red={"r1": attack("c")})
    battle = battle_at(cast, "c")
    battle.party("red").players.set([cast.player, cast.teammate])
    return battle


def taking_orders(cast):
    """A second war, since the cast's own goes on to its battles."""
    campaign = Campaign.objects.create(name="Taking Orders", ruleset="provinces")
    ruleset_of(campaign).load(campaign, SCENARIO)
    cast = seat_again(cast, campaign)
    mastering.start(cast.master)
    tick(campaign)
    actions.give_order(cast.player, campaign.turn.key, "r1", attack("d"))
    return campaign
