import gzip
import pickle
import re
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from campaign.map import drawing
from campaign.map.drawing import Arrow, ArrowKind, Banner, Geography, Livery, Marker, Overlay, Place
from campaign.map.drawing.banners import slots
from campaign.readers.maps.generator import generate_map
from campaign.rules.terrain import Terrain

AWKWARD = "<script>&\"'\x00"
SIDES = {"red": Livery(name="Reds", colour="#c0302b", emblem="axe")}


def square(key, left, **more):
    ring = [(left, 50), (left + 100, 50), (left + 100, 150), (left, 150)]
    return Place(**{"key": key, "name": key, "centre": (left + 50.5, 100), "rings": [ring], **more})


PAIR = Geography(width=300, height=200, provinces=[square("west", 50), square("east", 150)])


@pytest.fixture(scope="module")
def board():
    return drawing.draw_geography(PAIR)


def parse(svg):
    return ElementTree.fromstring(svg)


def test_a_shared_edge_is_a_border_and_the_rest_is_coast(board):
    assert board.pieces[dict(board.edges["west"])["east"]] == "M150 150l0-100"
    assert dict(board.edges["east"])["west"] == dict(board.edges["west"])["east"]
    assert "M150 150l0-100" not in re.search('id="map-coast" d="(.*?)"', board.ground)[1]


def test_a_board_is_the_same_in_any_language_and_can_be_cached(board):
    with translation.override("ru"):
        assert vars(pickle.loads(pickle.dumps(drawing.draw_geography(PAIR)))) == vars(board)
    assert "translate(100.5 100)" in board.names


def test_a_legends_swatch_has_the_pattern_of_the_sides_land(board):
    land = drawing.draw_realms(board, Overlay(sides=SIDES, owners={"west": "red"}))
    swatch = drawing.draw_swatch(SIDES["red"])
    on_land, on_swatch = (parse(svg).find(".//pattern/path[@stroke]") for svg in (land, swatch))
    assert on_land.attrib == on_swatch.attrib


def test_a_frontier_leaves_out_borders_inside_the_realm(board):
    def frontier(**owners):
        layer = parse(drawing.draw_realms(board, Overlay(sides=SIDES, owners=owners)))
        return layer.find(".//path[@id='map-realm-0-edge']").get("d")

    assert "M150 150l0-100" in frontier(west="red")
    assert "M150 150l0-100" not in frontier(west="red", east="red")


def test_fog_covers_the_unseen_and_a_remembered_owner_is_paler(board):
    owners = {"west": "red", "east": "red"}
    overlay = Overlay(sides=SIDES, owners=owners, fog={"east"}, stale={"east"})
    layer = parse(drawing.draw_realms(board, overlay))
    assert layer.find("path[@class='map-fog']").get("d") == board.pieces[board.shapes["east"]]
    seen, remembered = (float(use.get("fill-opacity")) for use in layer.findall("use"))
    assert remembered < seen


@pytest.mark.parametrize(
    ("known", "shown"),
    [({"value": 0}, "0"), ({"value": 1250}, "1250"), ({"headcount": 23}, "×23"), ({}, "?")],
)
def test_a_banner_shows_what_is_known_of_its_size(board, known, shown):
    overlay = Overlay(banners=[Banner(province="west", key="a1", **known)])
    layer = parse(drawing.draw_armies(board, overlay))
    assert layer.find("g[@data-province='west']//g[@data-army='a1']/text").text == shown


@pytest.mark.parametrize("count", range(2, 14))
def test_banners_in_one_province_do_not_overlap(count):
    scale = float(re.search(r"scale\((.*)\)", slots(count)[0].transform)[1])
    for a, b in combinations(slots(count), 2):
        assert abs(a.x - b.x) >= 34 * scale or abs(a.y - b.y) >= 42 * scale


@pytest.mark.parametrize("kind", ArrowKind)
def test_an_order_is_a_small_layer_that_swaps_out_of_band(board, kind):
    overlay = Overlay(arrows=[Arrow(kind=kind, path=["west", "east"])])
    reply = drawing.out_of_band(drawing.draw_orders(board, overlay))
    layer = parse(reply).find("svg/g[@id='map-orders'][@hx-swap-oob='true']")
    assert layer.find(f"g[@class='map-{kind}']//path") is not None
    assert len(reply) < 1500


def test_scouts_from_nowhere_in_particular_mark_their_target(board):
    overlay = Overlay(arrows=[Arrow(kind=ArrowKind.SCOUT, path=["east"])])
    assert parse(drawing.draw_orders(board, overlay)).find("g//circle") is not None


def test_what_stands_on_no_known_province_is_left_out(board):
    lost = Overlay(
        owners={"gone": "red"},
        banners=[Banner(province="gone")],
        markers=[Marker(province="gone")],
        arrows=[Arrow(kind=ArrowKind.ATTACK, path=["gone"])],
    )
    assert drawing.draw_map(board, lost) == drawing.draw_map(board, Overlay())


def test_users_text_stays_text():
    geography = replace(PAIR, provinces=[square(AWKWARD, 50)], picture=AWKWARD)
    livery = Livery(name=AWKWARD, colour=AWKWARD, emblem=AWKWARD)
    overlay = Overlay(
        sides={AWKWARD: livery},
        owners={AWKWARD: AWKWARD},
        banners=[Banner(province=AWKWARD, side=AWKWARD, key=AWKWARD, name=AWKWARD)],
    )
    svg = drawing.standalone_svg(geography, overlay, AWKWARD, [livery])
    assert "<script" not in svg
    assert parse(svg).find("{*}title").text == AWKWARD[:-1]


def test_provinces_with_no_shape_are_linked_nodes_on_the_picture():
    nodes = [
        Place(key="a", name="A", centre=(50, 50), borders=["b"]),
        Place(key="b", name="B", centre=(150, 50), borders=["a"]),
    ]
    board = drawing.draw_geography(Geography(width=200, height=99, provinces=nodes, picture="/m"))
    svg = parse(drawing.draw_map(board, Overlay()))
    assert svg.find(".//image").get("href") == "/m"
    assert svg.find(".//path[@d='M50 50l100 0']") is not None
    assert len(svg.findall(".//path[@data-province]")) == 2


@pytest.mark.parametrize("terrain", Terrain)
@pytest.mark.parametrize(
    "ring", [[], [(1, 1)] * 3, [(0, 0), (99, 99), (99, 0), (0, 99)], [[0, 0], [99, 0], [0, 99]]]
)
def test_a_badly_imported_shape_is_still_drawn(ring, terrain):
    geography = replace(PAIR, provinces=[square("odd", 0, rings=[ring], terrain=terrain)])
    svg = parse(drawing.draw_map(drawing.draw_geography(geography), Overlay()))
    assert svg.find(".//path[@data-province='odd']").get("d")


def test_a_club_sized_file_is_small_and_needs_nothing_else():
    draft = generate_map(1, 40, ["red", "blue"])
    places = [
        Place(key=key, name=p.name, centre=p.centre, rings=p.shape, terrain=p.terrain, fort=p.fort)
        for key, p in draft.provinces.items()
    ]
    overlay = Overlay(
        sides=SIDES,
        owners={key: province.owner for key, province in draft.provinces.items()},
        banners=[Banner(province=key, hidden=True, pinned=True) for key in draft.provinces],
    )
    geography = Geography(width=draft.width, height=draft.height, provinces=places)
    svg = drawing.standalone_svg(geography, overlay, "War", list(SIDES.values()))
    ids = re.findall(' id="(.*?)"', svg)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#?([^")]*)', svg)) <= set(ids)
    assert "style" not in svg
    assert len(gzip.compress(svg.encode())) < 25_000


def test_the_frame_holds_the_drawing(board):
    svg = drawing.draw_map(board, Overlay())
    page = render_to_string("map/_map.html", {"drawing": svg, "focus": ["west", "east"]})
    assert svg in page
    assert 'data-focus="west east"' in page


def test_a_kept_layer_of_armies_follows_all_that_it_is_drawn_from(board):
    banner = Banner(province="west", side="red", key="r1", name="Vanguard", value=7)
    overlay = Overlay(sides=SIDES, banners=[banner])
    moved = replace(board, centres={**board.centres, "west": (60, 60)})
    others = [
        replace(overlay, banners=[banner._replace(value=8)]),
        replace(overlay, markers=[Marker(province="west")]),
        replace(overlay, sides={"red": replace(SIDES["red"], colour="#123456")}),
    ]
    layers = [drawing.draw_armies(board, each) for each in (overlay, *others)]
    layers.append(drawing.draw_armies(moved, overlay))
    with translation.override("ru"):
        layers.append(drawing.draw_armies(board, overlay))
    assert len(set(layers)) == 6
    assert drawing.draw_armies(board, overlay) is layers[0]
