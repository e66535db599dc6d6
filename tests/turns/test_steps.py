from tests.support.cast import tick
from tests.support.war import confirm, fight, report


def test_a_turn_closes_when_its_battle_is_confirmed(cast, client_of):
    battle = fight(cast)
    report(cast.player, battle, r1a=2)
    report(cast.enemy, battle, b1a=8)
    assert "Victory for Reds" in client_of(cast.enemy).get(battle.get_absolute_url()).text
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    assert cast.campaign.turn.number == 2
    assert cast.campaign.provinces.get(key="d").owner.key == "red"
    assert "Dale" in client_of(cast.player).get(cast.campaign.get_absolute_url()).text
