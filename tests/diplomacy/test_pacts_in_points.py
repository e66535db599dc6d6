"""Pacts and gifts on the site, where armies are points."""

from tests.diplomacy.test_pacts import HTMX, accept, pacts, page, report, send
from tests.history.play import pass_turns
from tests.support import war
from tests.support.points import SCENARIO, make_points_war


def test_a_truce_keeps_an_army_out_and_a_gift_arrives(points_cast, client_of):
    cast = points_cast
    accept(cast, send(cast))
    gift = {"to": "blue", "coins": 120, "turn": cast.campaign.turn.key}
    client_of(cast.player).post(cast.campaign.url("provinces:give"), gift, headers=HTMX)
    pass_turns(cast)
    assert pacts(cast) == [("blue", "red", "truce", None)]
    assert "Blues received 120 coins from Reds." in report(cast, 1, "blue")
    offered = page(client_of, cast.player, "provinces:army", "r1")
    assert "attack:c" in offered and "attack:d" not in offered


def test_an_ally_next_door_lends_support(db, client_of):
    ally = {"g1": {"side": "green", "at": "f", "points": 500}}
    alliance = {"sides": ["blue", "green"], "kind": "alliance"}
    cast = make_points_war({"armies": SCENARIO["armies"] | ally, "pacts": [alliance]})
    address = war.fight(cast).get_absolute_url()
    ours, theirs = (client_of(seat).get(address).text for seat in (cast.enemy, cast.player))
    support = f"Support from {cast.campaign.provinces.get(key='f')}"
    assert ">1725<" in ours and ">1725<" in theirs
    assert support in ours and support not in theirs
