from campaign.friendlies.actions import arranging
from tests.support.cast import make_seat


def arguments(cast):
    cast.campaign.has_friendlies = True
    cast.campaign.save(update_fields=["has_friendlies"])
    key = {
        "friendly_key": arranging.challenge(make_seat(cast.campaign, "Sparrer"), cast.player).key
    }
    return {"friendlies:answer": key, "friendlies:strike_out": key}
