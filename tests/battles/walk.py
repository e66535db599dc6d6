from campaign.battles import urls
from campaign.battles.actions import attaching, mustering
from campaign.readers.lists.reader import read_list
from tests.invasions.play import picture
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
    battle = reds_battle(cast)
    battle.party("red").notes.create(author=cast.player.user, body="Thursday?")
    own = {"battle_key": battle.key, "index": 0}
    file = {"file_key": attaching.attach(cast.player, battle, picture()).key}
    sent = mustering.send(cast.player, battle, read_list("Pikes (100 pts)"))
    return {f"battles:{pattern.name}": own for pattern in urls.battle_patterns} | {
        "battles:attachment": file,
        "battles:detach": file,
        "battles:withdraw_list": {"list_key": sent.key},
    }
