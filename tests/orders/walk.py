from campaign.orders import actions
from tests.support.war import attack


def arguments(cast):
    actions.give_order(cast.player, cast.campaign.turn.key, "r1", attack("d"))
    routes = ("army", "scouts", "regrouping", "order", "regroup", "rename")
    return {f"orders:{route}": {"key": "r1"} for route in routes}
