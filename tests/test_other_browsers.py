"""A short walk of each rule system, in Firefox and in WebKit."""

from campaign.grid import storage
from campaign.provinces.orders.storage import orders_of
from campaign.rules.grid import Action, Order
from tests.grid.field import SCENARIO, new_campaign, squad, start
from tests.invasions.play import make_duel
from tests.support.cast import seat_cast
from tests.support.programs import wait_until
from tests.support.war import make_war

BOARD_WIDTH = "return document.querySelector('.grid-drawing').getBoundingClientRect().width"


def test_a_province_war_takes_an_order_from_the_map(visit):
    cast = make_war()
    window = visit(cast.player.user, cast.campaign.get_absolute_url() + "#orders")
    window.tap("[data-row=r1]")
    window.tap("#chosen [aria-label=Dale] button", "Attack")
    window.find("[data-row=r1]", "Attack → Dale")
    assert orders_of(cast.campaign.turn)["red"].armies["r1"].target == "d"
    window.tap("#map-armies [data-army=r1]")
    window.find("#chosen .destination", "Ashford")


def test_an_invasions_battle_is_picked_reported_and_confirmed(visit):
    duel = make_duel()
    window = visit(duel.cast.player.user, duel.invasion.url("invasions:pick_map"))
    window.tap("label", "Crossroads")
    window.tap("button", "Fight on this map")
    window.find("#move")
    battle = duel.battle
    visit(duel.player().user, duel.campaign.url("battles:report", battle.key))
    window.tap("label", "Victory for Reds")
    window.type("[name=minutes]", "90")
    window.tap("button", "Send the report")
    window.find("main:not(.battle-report)", "Victory for Reds")
    visit(duel.player("blue").user, battle.get_absolute_url())
    window.tap("button", "Confirm the report")
    wait_until(lambda: duel.ladder.stage == 2)


def test_a_grid_turn_is_played_with_larger_cells(visit, monkeypatch):
    monkeypatch.setitem(SCENARIO["board"], "width", 14)  # too wide for the window
    cast = start(seat_cast(new_campaign()))
    window = visit(cast.master.user, cast.campaign.url("grid:console"))
    larger = window.run(BOARD_WIDTH)
    window.tap("#grid-zoom")
    assert 1.4 * window.run(BOARD_WIDTH) < larger
    window.tap("#grid-zoom")
    window.tap("[data-squad=riders]")
    window.tap("[data-target=C2]")
    window.find(".grid-units", "Move → C2")
    assert storage.orders_of(cast.campaign.turn) == {"riders": Order(Action.MOVE, ((2, 1),))}
    window.tap("#resolve")
    window.tap("dialog button", "Confirm")
    window.find(".page-header", "Turn 2")
    assert squad(cast, "riders").at == (2, 1)
