"""The land travels as a file of its own, which a browser keeps."""

import re

import pytest
from playwright.sync_api import expect

from campaign.core.editing import edited
from campaign.core.locking import locked, touch
from campaign.map.drawing import draw_map
from campaign.provinces.sight import sight_of
from tests.provinces.wars import make_mapped_war
from tests.support.war import make_war

STRETCHES = "paths => paths.map(path => [path.id, path.getAttribute('d')])"
REALMS = "#map-realms > path, #map-realms > defs > path"


def board_url(client, cast):
    return re.search('data-board="(.*?)"', client.get(cast.campaign.get_absolute_url()).text)[1]


def edit(cast, change):
    with locked(cast.campaign.pk) as campaign:
        change(campaign)
        edited(campaign)


def test_everybody_gets_the_same_board_and_it_is_all_that_a_browser_keeps(cast, client_of):
    clients = [client_of(seat) for seat in (cast.player, cast.enemy, cast.master)]
    (url,) = {board_url(client, cast) for client in clients}
    (content,) = {client.get(url).content for client in clients}
    assert b"Ashford" in content and b"data-army" not in content and b"map-realm" not in content
    assert clients[0].get(url)["Cache-Control"] == "private, max-age=31536000, immutable"
    assert clients[0].get(url)["Vary"] == "Accept-Encoding"
    for path in (cast.campaign.get_absolute_url(), cast.campaign.url("map:board")):
        assert "no-store" in clients[0].get(path)["Cache-Control"]


def test_its_address_changes_with_its_look_and_with_nothing_else(cast, client_of):
    player = client_of(cast.player)
    first = board_url(player, cast)
    edit(cast, lambda campaign: campaign.provinces.filter(key="c").update(owner=cast.enemy.side))
    assert board_url(player, cast) == first
    edit(cast, lambda campaign: campaign.provinces.filter(key="c").update(name="<script>&"))
    assert "&lt;script&gt;&amp;" in player.get(board_url(player, cast)).text
    assert player.get(first).status_code == 404


def test_the_browser_draws_what_the_server_would_and_fetches_the_board_once(new_page):
    cast = make_mapped_war()
    page, fetched = new_page(cast.player.user), []
    page.on("request", lambda request: "/map/board/" in request.url and fetched.append(request))
    page.goto(cast.campaign.get_absolute_url())
    sight = sight_of(cast.campaign, cast.player.audience)
    whole = draw_map(sight.map_facts.board, sight.overlay())
    paths = re.findall(r'<path (?:class="map-fog"|id="(map-realm-[^"]*)") d="([^"]*)"', whole)
    assert len(paths) > 2

    for _look in range(2):
        expect(page.locator(".map-land path")).to_have_count(len(sight.world.provinces))
        assert page.locator(REALMS).evaluate_all(STRETCHES) == [list(path) for path in paths]
        page.locator("#map-drawing").evaluate("drawing => drawing.dataset.old = 'yes'")
        touch(cast.campaign)
        page.evaluate("htmx.trigger(document.body, 'war:ask')")
        expect(page.locator("[data-old]")).to_have_count(0)
    assert len(fetched) == 1


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(body="<p>Join our Wi-Fi</p>")]
)
def test_orders_can_be_given_until_a_lost_board_comes(new_page, browser_problems, fail):
    cast = make_war()
    page = new_page(cast.player.user)
    page.route("**/map/board/*", fail)
    page.goto(cast.campaign.get_absolute_url())
    expect(page.get_by_text("The map has not loaded")).to_be_visible()
    expect(page.locator("#map-drawing")).to_be_hidden()
    page.locator("[data-row=r1]").click()
    page.locator("[value='attack:d']").click()
    expect(page.locator("[data-row=r1]")).to_contain_text("Attack → Dale")
    page.unroute("**/map/board/*")
    expect(page.locator(".map-land path")).to_have_count(6)
    expect(page.get_by_text("The map has not loaded")).to_be_hidden()
    browser_problems[:] = [problem for problem in browser_problems if "ERR_FAILED" not in problem]
