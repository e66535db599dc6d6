from campaign.provinces.orders import actions
from tests.support.war import attack


def arguments(cast):
    actions.give_order(cast.player, cast.campaign.turn.key, "r1", attack("d"))
    return {"orders:commanders": {"side_key": "red"}}
