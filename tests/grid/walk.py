from campaign.grid.actions import cards
from campaign.grid.urls import campaign_patterns, squad_patterns
from tests.grid.field import fight, new_campaign, row, start
from tests.support.cast import seat_again


def arguments(cast):
    cast = start(seat_again(cast, new_campaign()))
    battle = fight(cast)
    cards.issue(cast.master, row(cast, "guard"))
    known = {
        "campaign": cast.campaign.key,
        "slug": row(cast, "guard").slug,
        "number": 1,
        "cell": "B1",
        "battle_key": battle.key,
    }
    names = [getattr(route, "name", None) for route in (*campaign_patterns, *squad_patterns)]
    routes = {f"grid:{name}": known for name in names if name}
    return routes | {"grid:sign_in": {"token": row(cast, "guard").card.token}}
