"""Maps as GIS programs really write them."""

import math
import random
from pathlib import Path

import pytest

from campaign.readers.maps.generator import generate_map
from campaign.readers.maps.generator.mesh import steps_from
from campaign.readers.maps.reader import read_map
from campaign.readers.maps.repairs import Repair, Repairs
from campaign.rules.errors import RuleError
from tests.readers.shapes import box, by_land, feature, file

AWKWARD = Path(__file__).with_name("awkward")
ALDER, BIRCH = feature("Alder", [box(20.5, 50, 2, 2)]), feature("Birch", [box(22.5, 50, 2, 2)])


def read(data, **options):
    repairs = Repairs()
    return read_map(data, repairs=repairs, **options), repairs.names


def awkward(name):
    return read((AWKWARD / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "done"),
    [
        ("sliver-crash.geojson", {Repair.NO_AREA: ["Province 3"]}),
        ("no-area.geojson", {Repair.NO_AREA: ["Province 3", "Province 4"]}),
        ("duplicate.geojson", {Repair.DUPLICATE: ["Birch"]}),
    ],
)
def test_a_degenerate_shape_is_noted_and_the_rest_is_read(name, done):
    draft, repairs = awkward(name)
    assert by_land(draft) == {"alder": {"birch"}, "birch": {"alder"}}
    assert repairs == done


@pytest.mark.parametrize(
    ("extra", "done"),
    [
        (feature("Twin", [box(22.5, 50, 2, 2)[::-1]]), {Repair.DUPLICATE: ["Twin → Birch"]}),
        (feature(None, [box(22.5, 50, 2, 2)]), {Repair.DUPLICATE: ["Province 3 → Birch"]}),
        (feature("Realm", [box(20.5, 50, 4, 2)]), {Repair.COVERED: ["Realm"]}),
        (feature("Torn", [[[0, 0], [1, None], [1, 1]]]), {Repair.DAMAGED: ["Torn"]}),
        (feature("Knot", [box(30, 50) * 100]), {Repair.TANGLED: ["Knot"]}),
        (feature(None, [box(21, 51, 0.001, 0.001)]), {Repair.SPECK: ["Province 3"]}),
    ],
)
def test_each_kind_of_repair_is_named(extra, done):
    draft, repairs = read(file(ALDER, BIRCH, extra))
    assert by_land(draft) == {"alder": {"birch"}, "birch": {"alder"}}
    assert repairs == done


def test_a_sound_map_needs_no_repair():
    assert read(file(ALDER, BIRCH))[1] == {}


def test_a_shape_that_rounding_makes_invalid_is_read():
    assert list(awkward("tangled.geojson")[0].provinces) == ["alder"]


def test_a_wide_land_lies_level_however_it_is_divided():
    draft, _ = awkward("tilted.geojson")
    west, east = draft.provinces["west-1"].centre, draft.provinces["far-east"].centre
    assert draft.width > 3 * draft.height
    assert west[1] == pytest.approx(east[1], abs=5)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("azgaar-cells.geojson", "Cells GeoJSON.*as Full"), ("azgaar.map", "saved map.*as Full")],
)
def test_other_files_of_azgaars_generator_are_named(name, advice):
    with pytest.raises(RuleError, match=advice):
        awkward(name)


def test_the_largest_namesake_keeps_the_plain_name():
    islet, mainland = feature("Spain", [box(3.5, 39)]), feature("Spain", [box(-8, 37, 8, 6)])
    draft, repairs = read(file(islet, mainland))
    assert [(key, it.name) for key, it in draft.provinces.items()] == [
        ("spain-2", "Spain 2"),
        ("spain", "Spain"),
    ]
    assert repairs == {Repair.RENAMED: ["Spain 2"]}


def blemish(dice, ring):
    """A feature that a careless hand might leave beside a province with this outline."""
    x, y = dice.choice(ring)
    hair = 10 ** dice.uniform(-15, -7)
    at = dice.randrange(len(ring))
    polygon = dice.choice(
        [
            [[[x, y], [x + 0.3, y + 0.5], [x + 0.3 + hair, y + 0.5], [x, y]]],
            [[ring[at - 1], ring[at], ring[at - 1]]],
            [[[x, y]] * 4],
            [ring[at:] + ring[:at]],
            [box(x, y, hair, hair)],
            [box(x, y, 0.001, 0.001)],
            [[[x, y], [x, "north"]]],
        ]
    )
    return feature(None, polygon)


def roughen(dice, ring):
    """The same land, drawn badly."""
    at = dice.randrange(len(ring))
    x, y = ring[at]
    spike = [[x, y], [x + dice.uniform(-1, 1), y + dice.uniform(-1, 1)]]
    return dice.choice(
        [
            [[ring]],
            [[ring[::-1]]],
            [[ring], [ring]],
            [[ring[:at] + spike + ring[at:]]],
            [[ring[:at] + [[x, y]] * 3 + ring[at:]]],
            [[ring, [[x, y]] * 4]],
            [[ring], [[*spike, [math.nextafter(x, 999), y]]]],
            [[[[value + dice.uniform(-1e-9, 1e-9) for value in point] for point in ring]]],
        ]
    )


@pytest.mark.parametrize("seed", range(24))
def test_a_roughened_map_keeps_its_provinces_and_borders(seed):
    dice = random.Random(seed)
    good = generate_map(seed, 12)
    west, north = dice.choice([-20.9, 10.1, 174.3, 177.7]), dice.uniform(-40, 60)
    features = []
    for key, province in good.provinces.items():
        ring = [[west + x / 70, north - y / 70] for x, y in province.shape[0]]
        features.append(feature(key, *roughen(dice, ring)))
        features += [blemish(dice, ring) for _ in range(dice.randrange(3))]
    for each in features:
        for polygon in each["geometry"]["coordinates"]:
            polygon[:] = [[[x - 360 * (x > 180), y] for x, y in ring] for ring in polygon]
    dice.shuffle(features)
    draft, repairs = read(file(*features))
    assert by_land(draft) == by_land(good)
    assert all(it.shape for it in draft.provinces.values())
    links = {key: it.borders for key, it in draft.provinces.items()}
    assert len(steps_from(["p1"], links)) == 12
    gone = sum(len(names) for kind, names in repairs.items() if kind is not Repair.MENDED)
    assert gone == len(features) - 12
