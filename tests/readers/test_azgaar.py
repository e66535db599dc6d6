import json
import re

import pytest

from campaign.readers.maps.reader import inspect_map, read_map
from campaign.rules import weight
from campaign.rules.errors import RuleError

# A digit is a province's cell, a point is land with no province, a tilde is sea.
LAND = (
    "1122....~.",
    "1122....~~",
    "33~~....~~",
)
WIDTH, HEIGHT = len(LAND[0]), len(LAND)


def cell(x, y):
    mark = LAND[y][x]
    corner = y * (WIDTH + 1) + x
    around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return {
        "i": y * WIDTH + x,
        "v": [corner, corner + 1, corner + WIDTH + 2, corner + WIDTH + 1],
        "c": [v * WIDTH + u for u, v in around if 0 <= u < WIDTH and 0 <= v < HEIGHT],
        "p": [x * 10 + 5, y * 10 + 5],
        "h": {"~": 5, "2": 80}.get(mark, 30),
        "biome": {"1": 6, "3": 12}.get(mark, 4),
        "province": int(mark) if mark.isdigit() else 0,
        "state": {"1": 1, "2": 2, "3": 1}.get(mark, 0),
    }


@pytest.fixture
def export():
    pack = {
        "cells": [cell(x, y) for y in range(HEIGHT) for x in range(WIDTH)],
        "vertices": [{"p": [x * 10, y * 10]} for y in range(HEIGHT + 1) for x in range(WIDTH + 1)],
        "states": [
            {"i": 0, "name": "Neutrals"},
            {"i": 1, "name": "Vale", "color": "#6A5", "capital": 1},
            {"i": 2, "name": "Crag", "color": "url(#hatch7)"},
            {"i": 3, "name": "Gone", "removed": True},
        ],
        "provinces": [
            0,
            {"i": 1, "name": "Oak", "state": 1},
            {"i": 2, "name": "Peak", "state": 2},
            {"i": 3, "name": "Fen", "state": 1},
            {"i": 4, "removed": True},
        ],
        "burgs": [
            {},
            {"i": 1, "cell": 0, "name": "Seat"},
            {"i": 2, "cell": 2, "name": "Keep", "citadel": 1, "walls": 1},
            {"i": 3, "cell": 9, "name": "Haven"},
        ],
    }
    return {"info": {"description": "Azgaar's Fantasy Map Generator output"}, "pack": pack}


def read(export):
    return read_map(json.dumps(export).encode())


def test_cells_become_provinces_with_owners_terrain_and_forts(export):
    provinces = read(export).provinces
    facts = {key: (it.owner, it.terrain, it.capital, it.fort) for key, it in provinces.items()}
    assert facts["oak"] == ("vale", "forest", True, True)
    assert facts["peak"] == ("crag", "mountains", False, True)
    assert facts["fen"] == ("vale", "marsh", False, False)
    assert provinces["oak"].borders == ("fen", "peak")
    assert len(provinces["oak"].shape[0]) == 4
    assert inspect_map(json.dumps(export).encode()).format == "azgaar"


def test_land_with_no_province_is_cut_into_unowned_ones(export):
    unowned = {key: it for key, it in read(export).provinces.items() if it.owner is None}
    assert set(unowned) == {"wildlands-1", "wildlands-2", "wildlands-3", "haven"}
    assert len(unowned["haven"].sea_routes) == 1
    assert all(len(it.shape) == 1 for it in unowned.values())


def test_states_become_sides_with_plain_colours(export):
    sides = read(export).sides
    assert list(sides) == ["vale", "crag"]
    assert sides["vale"].colour == "#66aa55"
    assert re.fullmatch("#[0-9a-f]{6}", sides["crag"].colour)


def test_states_keep_their_land_on_a_map_with_no_provinces(export):
    export["pack"]["provinces"] = [0]
    draft = read(export)
    assert list(draft.sides) == ["vale", "crag"]
    assert draft.provinces["seat"].capital
    assert draft.provinces["keep"].owner == "crag"


def test_a_state_cannot_take_the_neutrals_key(export):
    export["pack"]["states"][1]["name"] = "Neutral"
    assert list(read(export).sides) == ["neutral-2", "crag"]


def test_a_minimal_export_is_refused_with_advice(export):
    del export["pack"]["cells"]
    with pytest.raises(RuleError, match="as Full"):
        read(export)


@pytest.mark.parametrize("corners", [[9999], "many"])
def test_damage_is_located(export, corners):
    export["pack"]["cells"][3]["v"] = corners
    with pytest.raises(RuleError, match=r"pack\.cells\.3\.v"):
        read(export)


def test_pack_cells_and_an_older_full_export_give_the_same_map(export):
    info, pack, full = export["info"], export["pack"], read(export)
    assert read({"info": info, "cells": pack}) == full
    vertices = pack.pop("vertices")
    assert read({"info": info, "cells": pack, "vertices": vertices}) == full


def test_grid_cells_are_refused_with_advice(export):
    with pytest.raises(RuleError, match="as Full"):
        read({"info": export["info"], "cells": {"cells": [], "vertices": [], "spacing": 9}})


def test_the_grid_does_not_count_against_the_memory(export, monkeypatch):
    monkeypatch.setattr(weight, "MOST_BYTES", 200_000)
    whole = export | {"grid": {"cells": [[1]] * 5000}, "notes": []}
    assert read_map(json.dumps(whole, separators=(",", ":")).encode()) == read(export)
