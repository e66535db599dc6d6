from campaign.invasions.actions import claiming, files, opening, ruling
from campaign.rules.invasion import Rules
from campaign.turns.actions import mastering
from tests.invasions.play import Duel, add_map, make_campaign, open_duel, picture
from tests.support.cast import seat_again

OF_THE_CAMPAIGN = ("list", "open", "declare", "claim", "battlefields", "add_battlefield")
OF_AN_INVASION = (
    *("tracker", "pick_map", "counterattack", "garrisons", "give_up", "refuge"),
    "accept_garrisons",
    *("undo", "settle_garrisons", "extend", "end", "terms", "publish"),
)


def claim_land(cast):
    """In a league of its own, since a map would change the other one's pages."""
    campaign = make_campaign(ladder=Rules(series=1), claims_a_week=1)
    add_map(campaign)
    cast = seat_again(cast, campaign)
    mastering.start(cast.master)
    cast.campaign.refresh_from_db()
    duel = Duel(cast, opening.declare(cast.player, "d"))
    won = duel.battle.key
    duel.fight("invader")
    claiming.claim(cast.player, "c", won)


def arguments(cast):
    claim_land(cast)
    cast = seat_again(cast, make_campaign())
    mastering.start(cast.master)
    field = files.save_battlefield(cast.master, None, picture(), name="Pictured")
    duel = open_duel(cast)
    duel.pick("Pictured")
    ruling.publish(cast.master, duel.invasion, True)

    invasion = {"invasion_key": duel.invasion.key}
    pictured = {"field_key": field.key}
    routes = {
        **{name: {} for name in OF_THE_CAMPAIGN},
        **dict.fromkeys(OF_AN_INVASION, invasion),
        **dict.fromkeys(("edit_battlefield", "delete_battlefield", "picture"), pictured),
        "public": invasion,
        "public_picture": invasion | pictured,
    }
    campaign = {"campaign": cast.campaign.key}
    return {f"invasions:{name}": campaign | given for name, given in routes.items()}
