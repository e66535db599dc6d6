"""A file given in the wrong place is named, with what to do."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from campaign.readers.kinds import Kind, kind_of
from campaign.readers.maps.reader import inspect_map
from campaign.readers.tables.table import read_table
from campaign.rules.errors import RuleError
from campaign.setup.picture import read_picture
from tests.setup.files import png, squares, workbook


def zipped(*names):
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return output.getvalue()


FILES = [
    (Kind.PICTURE, png()),
    (Kind.PICTURE, b"\0\0\0\x18ftypheic\0\0\0\0"),
    (Kind.SHAPES, squares(2)),
    (Kind.SHAPES, b'{"type":"Topology","objects":{},"arcs":[]}'),
    (Kind.AZGAAR, b'{"info":{"description":"Azgaar\'s Fantasy Map Generator"},"cells":{}}'),
    (Kind.AZGAAR_SAVE, b"1.99.12|File can be loaded in azgaar.github.io|2027\r\n<svg>"),
    (Kind.SVG, b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>'),
    (Kind.PDF, b"%PDF-1.7\n"),
    (Kind.GIS, zipped("shires.dbf", "shires.shp")),
    (Kind.GIS, b'<?xml version="1.0"?><kml></kml>'),
    (Kind.TABLE, workbook([["name", "cost"]])),
    (Kind.TABLE, "Имя;Цена\r\nВождь;90\r\n".encode("cp1251")),
    (Kind.CAMPAIGN, b"# Ours, at last\nname: War, again\nruleset: grid\n"),
    (Kind.CAMPAIGN, b'{"ruleset": "grid"}'),
    (Kind.CAMPAIGN, zipped("voevoda.json", "tables/core.campaign.jsonl")),
]
PLACES = {
    "map": (inspect_map, {Kind.SHAPES, Kind.AZGAAR}),
    "picture": (read_picture, {Kind.PICTURE}),
    "table": (lambda data: read_table(data, ()), {Kind.TABLE}),
}


@pytest.mark.parametrize("place", PLACES)
def test_each_place_names_the_files_of_the_others(place):
    read, own = PLACES[place]
    for kind, data in FILES:
        if kind not in own:
            with pytest.raises(RuleError) as caught:
                read(data)
            assert caught.value.template == kind.value


@pytest.mark.parametrize(
    "data", [b"<html><svg/></html>", b"{not a map", b"name: a, b\nsides: c, d\n", zipped("a.txt")]
)
def test_what_is_unknown_is_not_guessed(data):
    assert kind_of(data) is None


def test_a_long_line_of_delimiters_is_a_table_only_if_the_next_has_one_too():
    line = b"a;" + b"," * 30_000 + b"\n"
    assert kind_of(line + b"a" * 30_000) is None
    assert kind_of(line + b"a" * 30_000 + b";") is Kind.TABLE
