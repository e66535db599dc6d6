from tests.battles.walk import reds_battle


def arguments(cast):
    return {"provinces:wounded": {"battle_key": reds_battle(cast).key}}
