"""No page of a war in points uses the words of the game that regiments are played with."""

import re
from html import unescape
from urllib.parse import urldefrag

import pytest
from django.urls import resolve

from campaign.provinces.orders import actions
from campaign.rules import provinces as rules
from campaign.turns.actions import mastering
from tests.history.play import end
from tests.support import war
from tests.support.points import finish, make_points_war

FOREIGN = re.compile(
    r"\b(regiments?|races?|wounded|figures?|warriors?|monsters?|ambush\w*|melee|unit (list|type)s?"
    r"|\d+ steps|battle turns?|result table"
    r"|полк\w*|рас[аыуе]?|ранен\w*|фигур\w*|воин\w*|чудовищ\w*|монстр\w*|засад\w*|\d+ шаг\w*)\b",
    re.IGNORECASE,
)
LINK = re.compile(r'(?:href|hx-get)="(/c/[^"]*)"')
LABEL = re.compile(r'(?:title|aria-label|placeholder|data-confirm)="([^"]*)"')


def words_of(html):
    shown = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", html)
    return unescape(" ".join([shown, *LABEL.findall(html)]))


class Reader:
    """Follows every link in the campaign, and reads one page of each route in each stage."""

    def __init__(self, client_of, language):
        self.client_of, self.language = client_of, language
        self.routes, self.faults = set(), {}

    def read(self, seat, *starts):
        seat.user.language = self.language
        seat.user.save()
        client, queue, seen = self.client_of(seat), list(starts), set()
        while queue:
            address = urldefrag(unescape(queue.pop())).url
            route = resolve(address.partition("?")[0]).view_name
            if route in seen or route in ("provinces:image", "map:board", "history:export"):
                continue
            seen.add(route)
            page = client.get(address, follow=True)
            assert page.status_code in (200, 204), address
            if "text/html" in page["Content-Type"]:
                if found := FOREIGN.search(text := words_of(page.text)):
                    self.faults[route] = " ".join(
                        text[found.start() - 60 : found.end() + 40].split()
                    )
                queue += LINK.findall(page.text)
        self.routes |= seen


@pytest.mark.walk
@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_page_speaks_of_another_game(db, client_of, language):
    reader, cast = Reader(client_of, language), make_points_war(start=False)
    campaign = cast.campaign
    url, home = campaign.url, campaign.get_absolute_url()
    reader.read(cast.master, home, url("setup:editor") + "?province=b")
    mastering.start(cast.master)
    war.tick(campaign)
    actions.buy(cast.player, campaign.turn.key, at="b", army="r1", points=10)
    actions.transfer(cast.player, campaign.turn.key, source="r1", army="r2", points=10)
    reader.read(cast.player, home)
    scout = rules.Order(rules.OrderKind.SCOUT, "d")
    actions.give_order(cast.player, campaign.turn.key, "r2", scout)
    mastering.resolve_now(cast.master, mastering.phase_key(campaign.turn), "A test")
    war.tick(campaign)
    reader.read(cast.player, url("turns:report", 1), url("provinces:province") + "?key=d")
    battle = war.fight(cast)
    for seat in (cast.player, cast.master):
        reader.read(seat, battle.get_absolute_url())
    finish(cast, battle, "victory", "red")
    reader.read(cast.master, home)
    end(cast)
    reader.read(cast.player, home)
    assert reader.faults == {}
    assert reader.routes >= {
        *("setup:rules", "setup:house_rules", "provinces:forces", "provinces:edit_force"),
        *("provinces:recruiting", "provinces:regrouping", "battles:report", "battles:ruling"),
        *("turns:report", "history:amend", "history:replay"),
    }


@pytest.mark.walk
@pytest.mark.parametrize("language", ["en", "ru"])
def test_nor_does_admin(points_cast, client_of, language):
    master = points_cast.master
    master.user.language = language
    master.user.save()
    client, faults = client_of(master), {}
    first = client.get("/admin/").text
    addresses = set(re.findall(r'href="(/admin/(?:map|provinces)/\w+/(?:add/)?)"', first))
    assert {"/admin/map/realm/", "/admin/map/army/add/"} <= addresses
    for address in ["/admin/", *addresses]:
        if found := FOREIGN.search(words_of(client.get(address).text)):
            faults[address] = found[0]
    assert faults == {}
