import json
import random

import pytest
from shapely import Point, Polygon

from campaign.readers import limits
from campaign.readers.maps.projection import Coordinates
from campaign.readers.maps.reader import inspect_map, read_map
from campaign.rules.errors import RuleError
from tests.readers.shapes import box, by_land, feature, file


def row_of(*names):
    return file(*(feature(name, [box(x, 0)]) for x, name in enumerate(names)))


@pytest.mark.parametrize("wobble", [0, 0.003, 0.006])
@pytest.mark.parametrize("seed", range(3))
def test_edges_are_borders_and_corners_are_not_even_in_a_shaky_drawing(wobble, seed):
    dice = random.Random(seed)
    cells = [(x, y) for x in range(4) for y in range(4)]

    def shaky(ring):
        return [[value + dice.uniform(-wobble, wobble) for value in point] for point in ring[:-1]]

    draft = read_map(file(*(feature(f"p{x}{y}", [shaky(box(x, y))]) for x, y in cells)))
    assert by_land(draft) == {
        f"p{x}{y}": {f"p{u}{v}" for u, v in cells if abs(u - x) + abs(v - y) == 1} for x, y in cells
    }


def test_a_very_short_border_counts_when_it_is_exact():
    draft = read_map(file(feature("A", [box(0, 0)]), feature("B", [box(1, 0.999)])))
    assert by_land(draft)["a"] == {"b"}


@pytest.mark.parametrize("holes", [[box(4, 4, 2, 2)], []])
def test_an_enclave_is_a_hole_with_one_neighbour(holes):
    draft = read_map(
        file(feature("Ring", [box(0, 0, 10, 10), *holes]), feature("Core", [box(4, 4, 2, 2)]))
    )
    ring = draft.provinces["ring"]
    assert by_land(draft) == {"ring": {"core"}, "core": {"ring"}}
    assert Polygon(ring.shape[0], [ring.shape[1]]).contains(Point(ring.centre))


def test_a_tiny_enclave_survives():
    draft = read_map(
        file(feature("Italy", [box(0, 0, 9, 9)]), feature("Vatican", [box(4, 4, 0.001, 0.001)]))
    )
    assert draft.provinces["vatican"].shape
    assert by_land(draft)["vatican"] == {"italy"}


def test_islands_get_the_shortest_routes_that_connect_everything():
    places = {"A": 0, "B": 1, "C": 3, "D": 30, "E": 32}
    draft = read_map(file(*(feature(name, [box(x, 0)]) for name, x in places.items())))
    routes = {key: "".join(it.sea_routes) for key, it in draft.provinces.items()}
    assert routes == {"a": "", "b": "c", "c": "bd", "d": "ce", "e": "d"}
    assert draft.provinces["b"].borders == ("a", "c")


@pytest.mark.parametrize(
    "polygons",
    [
        [[box(170, 60, 10, 5)], [box(-180, 60, 8, 5)]],
        [[[[170, 60], [-172, 60], [-172, 65], [170, 65], [170, 60]]]],
    ],
)
@pytest.mark.parametrize(
    "world", [[], [feature("Rest", [box(-160, -20, 150, 5)], [box(0, 0, 150)])]]
)
def test_land_over_the_180th_meridian_is_in_one_piece(polygons, world):
    draft = read_map(
        file(feature("Far", *polygons), feature("Near", [box(160, 60, 10, 5)]), *world)
    )
    assert len(draft.provinces["far"].shape) == 1
    assert by_land(draft)["far"] == {"near"}


def test_the_ends_of_a_world_map_meet():
    bands = [feature(name, [box(-180 + 120 * i, 0, 120, 30)]) for i, name in enumerate("ABC")]
    assert by_land(read_map(file(*bands)))["a"] == {"b", "c"}


def test_a_coast_that_circles_the_pole_encloses_it():
    coast = [[x, -70] for x in range(-180, 181, 30)]
    draft = read_map(file(feature("Ice", [coast]), feature("Land", [box(0, -40, 40, 40)])))
    assert draft.provinces["ice"].centre[1] > draft.provinces["land"].centre[1]


def test_a_coast_given_as_a_hole_in_the_pole_is_the_same_land():
    coast, pole = ([[x, y] for x in range(-180, 181, 30)] for y in (-70, -89.999))
    land = feature("Land", [box(0, -40, 40, 40)])
    plain = read_map(file(feature("Ice", [coast]), land))
    assert read_map(file(feature("Ice", [pole, coast]), land)) == plain


def test_plane_coordinates_keep_their_proportions_and_a_direction():
    data = file(feature("Low", [box(500, 0, 100, 100)]), feature("High", [box(500, 100, 100, 100)]))
    assert inspect_map(data).coordinates is Coordinates.PLANE
    assert [it.centre for it in read_map(data).provinces.values()] == [(90, 190), (90, 90)]
    assert read_map(data, coordinates=Coordinates.PIXELS).provinces["low"].centre == (90, 90)


def test_a_crossed_ring_is_repaired():
    bow = [[0, 0], [1, 1], [1, 0], [0, 1]]
    draft = read_map(file(feature("Bow", [bow]), feature("Next", [box(1, 0)])))
    assert by_land(draft)["bow"] == {"next"}


def test_a_simplified_border_is_the_same_from_both_sides():
    dice = random.Random(1)
    edge = [[1 + dice.uniform(-0.002, 0.002) + abs(y - 250) / 2000, y / 500] for y in range(501)]
    data = file(feature("W", [[[0, 0], *edge, [0, 1]]]), feature("E", [[[2, 0], *edge, [2, 1]]]))
    west, east = (set(it.shape[0]) for it in read_map(data).provinces.values())
    assert len(west) < 30
    assert len(west - east) == len(east - west) == 2


def test_names_are_distinct_and_keys_readable():
    draft = read_map(
        row_of("Нижний Новгород", "Côte d'Or", "Tver", "Тверь", "Tver", "Tver 2", None)
    )
    assert {key: it.name for key, it in draft.provinces.items()} == {
        "nizhniy-novgorod": "Нижний Новгород",
        "cote-dor": "Côte d'Or",
        "tver": "Tver",
        "tver-4": "Тверь",
        "tver-3": "Tver 3",
        "tver-2": "Tver 2",
        "province-7": "Province 7",
    }


def test_namesakes_can_be_merged():
    assert list(read_map(row_of("A", "B", "A"), merge=True).provinces) == ["a", "b"]


def test_inspection_offers_names_groups_and_features():
    rows = [("Oak", "North"), ("Elm", "North"), ("Ash", "South"), ("Yew", "South")]
    marker = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}}
    data = file(
        marker,
        *(
            feature(None, [box(x, 0)], code=f"X{x}", land=land, NAME=name)
            for x, (name, land) in enumerate(rows)
        ),
    )
    found = inspect_map(data)
    assert (found.name_property, found.skipped) == ("NAME", 1)
    assert found.candidates[0].samples == ("Oak", "Elm", "Ash")
    assert [it.values for it in found.groups] == [{"North": (2, 3), "South": (4, 5)}]
    assert list(read_map(data, keep=["Land = south", 2]).provinces) == ["oak", "ash", "yew"]
    assert list(read_map(data, name_property="CODE", keep=["x1"]).provinces) == ["x1"]


def test_progress_rises_to_one():
    seen = []
    read_map(row_of("A"), progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == 1


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b" ", {}, "empty"),
        (b"{\n oops", {}, "line 2"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x01", {}, "This is a picture"),
        (b"\x7fELF\x02\x01\x01\x00\x00\x01\x03\x04", {}, "not a text file"),
        (b"PK\x03\x04", {}, "archive"),
        (b"42", {}, "neither"),
        (b'{"type": "Topology"}', {}, "TopoJSON"),
        (b"[" * 50 + b"]" * 50, {}, "nested"),
        (b"[" * 5000, {}, "nested"),
        (file(), {}, "no polygons"),
        (file(7), {}, "Feature 1"),
        (file(feature("A", [[[0, 0], [1, None], [1, 1]]])), {}, "Feature 1"),
        (file(feature("A", [[[0, 0], [1, 1], [2, 2]]])), {}, "no area"),
        (file(*(feature("A", [box(0, 0, 1 + n / 99)]) for n in range(6))), {}, "one layer"),
        (file(feature("A", [box(0, 0) * 100])), {}, "tangled"),
        (row_of("A"), {"name_property": "title"}, "Try one of: name"),
        (row_of("A"), {"keep": ["B"]}, "matches “B”"),
        (row_of("A"), {"keep": []}, "at least one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, options, cause):
    with pytest.raises(RuleError, match=cause):
        read_map(data, **options)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAP_BYTES", "larger"),
        ("MAP_FEATURES", "features"),
        ("MAP_PROPERTIES", "properties"),
        ("MAP_VERTICES", "vertices"),
        ("MAP_PROVINCES", "provinces"),
    ],
)
def test_limits(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(RuleError, match=cause):
        read_map(row_of("A", "B", "C"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be", "cp1251", "koi8-r", "cp866"])
def test_a_few_names_among_many_coordinates_tell_the_encoding(encoding):
    names = ["Тверь", "Москва", "Рязань", "Новгород", "Псков", "Смоленск"]
    shapes = [feature(name, [box(n, 0) + [[n, 0]] * 1000]) for n, name in enumerate(names)]
    data = json.dumps(json.loads(file(*shapes)), ensure_ascii=False).encode(encoding)
    assert [choice.name for choice in inspect_map(data).features] == names
