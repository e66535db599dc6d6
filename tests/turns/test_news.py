"""A turn's news opens with what matters to the reader's side, and draws only what it knows."""

import re

import pytest
from playwright.sync_api import expect

from campaign.core.headlines import Headline
from campaign.core.models import MASTERS, PUBLIC
from campaign.provinces import points_rulebook, rulebook
from campaign.provinces.wording import terms
from campaign.rules import provinces as rules
from campaign.turns.reports import news_of
from tests.grid import field
from tests.support.cast import seat_cast, tick
from tests.support.war import attack, confirm, fight, make_war, move, report


def win_dale():
    cast = make_war()
    battle = fight(cast)
    report(cast.player, battle, r1a=3)
    report(cast.enemy, battle, b1a=10)
    confirm(battle, cast.player, cast.enemy)
    tick(cast.campaign)
    return cast


def news(cast, audience):
    """The lines under each headline, and the drawing."""
    told = news_of(cast.campaign.turns.played().last(), audience)
    leads = {lead.headline: [line.text for line in lead.lines] for lead in told["leads"]}
    return leads, told["picture"].context["drawing"]


def arrows(drawing):
    return re.findall(r'class="map-(attack|march|scout)"', drawing)


def test_each_side_reads_its_own_fortune_first(built_once):
    cast = built_once(win_dale)
    red, drawing = news(cast, "red")
    assert list(red)[:2] == [Headline.WON, Headline.TAKEN]
    assert red[Headline.WON] == ["Victory in Dale: Reds beat Blues."]
    assert red[Headline.TAKEN] == ["Dale was taken from Blues."]
    assert arrows(drawing) == ["attack"]
    assert "<title>Won</title>" in drawing
    assert "<title>Taken</title>" in drawing

    blue, drawing = news(cast, "blue")
    assert next(iter(blue)) == Headline.LOST
    assert {"Defeat in Dale: Reds beat Blues.", "Dale was lost to Reds."} <= {*blue[Headline.LOST]}
    assert arrows(drawing) == ["march"]  # its retreat; it was never told where the Reds came from
    assert "<title>Taken</title>" not in drawing


def test_bystanders_are_drawn_no_move_and_no_battle(built_once):
    cast = built_once(win_dale)
    for audience in ("green", PUBLIC):
        leads, drawing = news(cast, audience)
        assert set(leads) <= {Headline.SEEN}
        assert not arrows(drawing)
        assert not re.search("<title>(Battle|Won|Lost|Taken)</title>", drawing)
    leads, drawing = news(cast, MASTERS)
    assert list(leads) == [Headline.TAKEN, Headline.FOUGHT]
    assert arrows(drawing) == ["attack", "march"]


def test_an_open_battle_leads_until_it_is_decided(cast):
    move(cast, red={"r1": attack("d")})
    leads, drawing = news(cast, "blue")
    assert leads[Headline.BEGUN] == ["Battle in Dale: an attack by Reds on Blues."]
    assert drawing.count("<title>Battle</title>") == 1


def test_an_old_turn_keeps_its_own_map(built_once):
    cast = built_once(win_dale)
    _leads, before = news(cast, "red")
    move(cast, red={"r1": rules.Order(rules.OrderKind.MARCH, target="b")})
    assert news(cast, "red")[1] != before
    assert news_of(cast.campaign.turns.get(number=1), "red")["picture"].context["drawing"] == before


def test_a_grid_turn_is_drawn_on_one_board(db, client_of):
    cast = field.start(seat_cast(field.new_campaign()))
    field.fight(cast)
    leads, drawing = news(cast, "blue")
    assert leads == {Headline.BEGUN: ["Battle in cell C3: Hunters — Riders"]}
    assert drawing.count("grid-battle") == 1
    page = client_of(cast.enemy).get(cast.campaign.url("turns:latest_report")).text
    assert 'data-centre="hunters"' in page


@pytest.mark.parametrize("in_points", [False, True])
def test_a_rule_that_uses_a_term_explains_it(in_points):
    defining = {"P2", "P29"}
    for rule in {*rulebook.RULES, *(points_rulebook.RULES if in_points else ())} - defining:
        text = str(rulebook.text_of(rule, in_points=in_points)).lower()
        hints = terms.hints_of(rule, in_points=in_points)
        assert (terms.REFUGE in hints) == ("refuge" in text), rule
        assert (terms.HOLDING in hints) == ("holding strength" in text), rule


def test_the_news_opens_on_the_map_and_unfolds_to_the_dice(new_page, axe):
    cast = win_dale()
    page = new_page(cast.player.user, viewport={"width": 1360, "height": 850}, color_scheme="dark")
    page.goto(cast.campaign.url("turns:latest_report"))
    expect(page.locator("#map-orders .map-attack")).to_be_visible()
    for part in (".map", "#leads"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    taken = page.locator(".lines").get_by_text("Dale was taken from Blues.")
    expect(taken).to_be_hidden()
    page.locator(".account > summary", has_text="Aftermath").click()
    taken.click()
    expect(page.get_by_text("Holding strength is what")).to_be_visible()
    axe(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#leads li").first).to_be_in_viewport()
