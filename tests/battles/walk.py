from campaign.battles import urls
from tests.support.cast import make_seat
from tests.support.war import army, attack, battle_at, move, place


def reds_battle(cast):
    """Red against green, so that blue is a stranger to it."""
    make_seat(cast.campaign, "Green", "green")
    place(cast, r1=army("red", "c", r1a=("spear", 40)), g1=army("green", "f", g1a=("spear", 40)))
    move(cast, red={"r1": attack("f")})
    battle_at(cast, "f").party("red").players.set([cast.player])
    return battle_at(cast, "f")


def arguments(cast):
    own = {"battle_key": reds_battle(cast).key, "index": 0}
    return {f"battles:{pattern.name}": own for pattern in urls.battle_patterns}
