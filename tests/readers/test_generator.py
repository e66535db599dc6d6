from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from campaign.readers.maps.generator import generate_map
from campaign.readers.maps.generator.mesh import steps_from
from campaign.rules.terrain import Terrain

SIDES = "abcdefgh"
CASES = [(1, 10, 8), (2, 10, 2), (3, 21, 3), (4, 40, 4), (5, 40, 8), (6, 150, 5), (7, 500, 8)]


@pytest.fixture(scope="module", params=CASES, ids=str)
def case(request):
    seed, size, sides = request.param
    return size, generate_map(seed, size, SIDES[:sides])


def borders_of(draft):
    return {key: province.borders for key, province in draft.provinces.items()}


def test_every_province_asked_for_can_be_reached(case):
    size, draft = case
    borders = borders_of(draft)
    assert len(steps_from(["p1"], borders)) == len(borders) == size
    assert all(key in borders[other] for key in borders for other in borders[key])


def test_shapes_meet_exactly_where_there_is_a_land_border(case):
    _, draft = case
    shapes = {key: shapely.Polygon(p.shape[0]) for key, p in draft.provinces.items()}
    keys, tree = list(shapes), shapely.STRtree(list(shapes.values()))
    for key, province in draft.provinces.items():
        assert shapes[key].is_valid
        assert shapes[key].contains(shapely.Point(province.centre))
        assert shapely.box(0, 0, draft.width, draft.height).contains(shapes[key])
        touching = {keys[n] for n in tree.query(shapes[key], "touches")}
        assert touching == set(province.borders) - set(province.sea_routes)


def test_sides_start_equal(case):
    _, draft = case
    starts = set()
    for side in draft.sides:
        realm = [p for p in draft.provinces.values() if p.owner == side]
        assert [(p.capital, p.fort) for p in realm if p.capital or p.fort] == [(True, True)]
        starts.add((len(realm), sum(p.income for p in realm)))
    assert len(starts) == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_club_sized_map_has_varied_land_and_distant_capitals(seed):
    draft = generate_map(seed, 40, SIDES[:4])
    capitals = [key for key, province in draft.provinces.items() if province.capital]
    assert all(steps_from([a], borders_of(draft))[b] >= 3 for a, b in combinations(capitals, 2))
    assert {p.terrain for p in draft.provinces.values()} >= set(Terrain) - {Terrain.RIVER}


def test_the_seed_decides_the_map_and_the_language_only_its_names():
    english, russian = (generate_map("x", 30, "ab", language) for language in ("en", "ru"))
    assert english == generate_map("x", 30, "ab") != generate_map("y", 30, "ab")
    for key, province in russian.provinces.items():
        assert not province.name.isascii()
        assert replace(province, name=english.provinces[key].name) == english.provinces[key]


@pytest.mark.limits
def test_names_stay_unique_when_the_word_lists_run_short():
    draft = generate_map(1, 2000, language="ru")
    assert len({province.name for province in draft.provinces.values()}) == 2000


@pytest.mark.parametrize(
    ("size", "sides", "language", "cause"),
    [
        (9, "ab", "en", "not 9"),
        (5001, "ab", "en", "not 5001"),
        (40, "abcdefghi", "en", "at most 8 sides"),
        (40, "aa", "en", "same key"),
        (40, "ab", "fr", "'fr'"),
    ],
)
def test_a_map_that_cannot_be_made_is_refused(size, sides, language, cause):
    with pytest.raises(ValueError, match=cause):
        generate_map(1, size, sides, language)


@pytest.mark.parametrize("size", [10, 11, 19, 37, 150])
@pytest.mark.parametrize("seed", range(4))
def test_hexes_are_alike_and_border_exactly_where_they_share_an_edge(seed, size):
    draft = generate_map(seed, size, SIDES[:3], hexes=True)
    assert len(draft.provinces) == size
    assert {province.owner for province in draft.provinces.values()} == {None, *SIDES[:3]}
    corners = {key: set(province.shape[0]) for key, province in draft.provinces.items()}
    shapes, reached = set(), ["p1"]
    for key, province in draft.provinces.items():
        x, y = province.centre
        shapes.add(frozenset((cx - x, cy - y) for cx, cy in corners[key]))
        touching = {other for other in corners if len(corners[key] & corners[other]) == 2}
        assert set(province.borders) == touching
    for key in reached:
        reached += [other for other in draft.provinces[key].borders if other not in reached]
    assert [len(shape) for shape in shapes] == [6]
    assert len(reached) == size
