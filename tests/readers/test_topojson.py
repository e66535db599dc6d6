import json

import pytest

from campaign.readers import limits
from campaign.readers.maps.reader import inspect_map, read_map
from campaign.readers.maps.repairs import Repair, Repairs
from campaign.rules.errors import RuleError
from tests.readers.shapes import box, feature, file

# The border of two squares, and the rest of each one's outline.
ARCS = [
    [[21, 50], [21, 51]],
    [[21, 51], [20, 51], [20, 50], [21, 50]],
    [[21, 50], [22, 50], [22, 51], [21, 51]],
]
STEPS = [
    [[2, 0], [0, 4]],
    [[2, 4], [-2, 0], [0, -4], [2, 0]],
    [[2, 0], [2, 0], [0, 4], [-2, 0]],
]
QUANTISED = {"arcs": STEPS, "transform": {"scale": [0.5, 0.25], "translate": [20, 50]}}
WEST = {"type": "Polygon", "arcs": [[0, 1]], "properties": {"name": "West"}}
EAST = {"type": "MultiPolygon", "arcs": [[[2, -1]]], "properties": {"name": "East"}}
WHOLE = {"type": "Polygon", "arcs": [[1, 2]], "properties": {"name": "Whole"}}
SHIRES = {"type": "GeometryCollection", "geometries": [WEST, EAST]}


def topology(objects, **more):
    return json.dumps({"type": "Topology", "objects": objects, "arcs": ARCS, **more}).encode()


@pytest.mark.parametrize("arcs", [{}, QUANTISED])
def test_it_gives_the_map_that_the_same_geojson_gives(arcs):
    plain = read_map(file(feature("West", [box(20, 50)]), feature("East", [box(21, 50)])))
    draft = read_map(topology({"shires": SHIRES}, **arcs))
    for key, province in plain.provinces.items():
        assert set(draft.provinces[key].shape[0]) == set(province.shape[0])
        assert draft.provinces[key].borders == province.borders


def test_a_coarser_layer_of_the_same_land_is_read_only_when_asked_for():
    data, repairs = topology({"nation": WHOLE, "shires": SHIRES}), Repairs()
    assert list(read_map(data, repairs=repairs).provinces) == ["west", "east"]
    assert repairs.names == {Repair.LAYER: ["nation"]}
    assert inspect_map(data).spare == (1,)
    assert list(read_map(data, keep=["layer=nation"]).provinces) == ["whole"]


def test_layers_that_lie_side_by_side_are_all_read():
    assert list(read_map(topology({"a": WEST, "b": EAST})).provinces) == ["west", "east"]


def test_a_shape_with_a_missing_arc_is_left_out():
    repairs = Repairs()
    read_map(topology({"a": WEST, "b": EAST | {"arcs": [[[9]]]}}), repairs=repairs)
    assert repairs.names == {Repair.DAMAGED: ["East"]}


def test_an_arc_counts_each_time_that_it_is_used(monkeypatch):
    monkeypatch.setattr(limits, "MAP_VERTICES", 100)
    with pytest.raises(RuleError, match="vertices"):
        read_map(topology({"a": WEST | {"arcs": [[0, 1] * 20]}}))
