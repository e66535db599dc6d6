"""Telling what a refused file is, so that its sender learns where it goes or what to export."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from campaign.rules.errors import RuleError, gettext_noop

ZIP_MARK = b"PK\x03\x04"

_GLANCE = 64 * 1024
_FLAGS = re.DOTALL | re.MULTILINE


class Kind(Enum):
    """A kind of file. Its value is the advice for one that is in the wrong place."""

    PICTURE = gettext_noop(
        "This is a picture. To play on it, upload it in a campaign's Map step, under Picture."
    )
    SHAPES = gettext_noop(
        "This is a map in GeoJSON or TopoJSON. Upload it in a campaign's Map step, under GeoJSON."
    )
    AZGAAR = gettext_noop(
        "This is a map exported from Azgaar's generator. "
        "Upload it in a campaign's Map step, under Azgaar."
    )
    TABLE = gettext_noop(
        "This is a table. Import it in a campaign's setup, as a unit list or a roster."
    )
    ARMY_LIST = gettext_noop(
        "This is one player's army list. He attaches it on his battle's page, under Army lists."
    )
    CAMPAIGN = gettext_noop(
        "This is a scenario or an exported campaign. Start a new campaign from this file."
    )
    AZGAAR_SAVE = gettext_noop(
        "This is a saved map of Azgaar's generator. Load it there, export it to JSON as Full, "
        "and upload that in a campaign's Map step."
    )
    SVG = gettext_noop(
        "This is an SVG drawing. Save it as PNG and upload that as a picture. "
        "If it is from Azgaar's generator, export the map to JSON as Full instead."
    )
    PDF = gettext_noop(
        "This is a PDF document. Save a map's page as PNG, or copy a table into a spreadsheet."
    )
    GIS = gettext_noop(
        "This is a shapefile, KML or a GeoPackage. Save it as GeoJSON in a GIS such as QGIS, "
        "and upload that in a campaign's Map step."
    )


# A zip archive ends with the names of its members.
_MEMBERS = {
    Kind.CAMPAIGN: rb"tables/[\w.]+\.jsonl",
    Kind.TABLE: rb"xl/workbook\.xml",
    Kind.GIS: rb"\.(shp|kml)",
    Kind.ARMY_LIST: rb"\.ros",
}
# The first that matches a file's beginning wins.
_BEGINNINGS = {
    Kind.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}"
    rb"|....ftyp(hei[cx]|m[is]f1|avi[fs])",
    Kind.PDF: rb"%PDF-",
    Kind.GIS: rb"\0\0\x27\x0a|SQLite format 3\0.{52}GP|\s*(?=<).{0,1000}<kml\b",
    Kind.SVG: rb"\s*(?!(?i:<!doctype html|<html))(?=<).{0,2000}<svg\b",
    Kind.ARMY_LIST: rb'\s*(?=<).{0,1000}<roster\b|\s*\{\s*"roster"\s*:\s*\{',
    Kind.AZGAAR_SAVE: rb"[\d.]+\w?\|File can be loaded in azgaar",
    Kind.AZGAAR: rb'\s*\{\s*"info".{0,300}Azgaar',
    Kind.CAMPAIGN: rb'\s*\{.*\bruleset"? *:|(.*\n)?ruleset: *[a-z]+\r?$',
    Kind.SHAPES: rb'\s*[{\[].*"type"\s*:\s*"(Feature|FeatureCollection|Topology|(Multi)?Polygon)"',
    Kind.TABLE: rb"(?![\s{\[<#])(?=[^\n\0:]*+\n)(%b)"
    % b"|".join(rb"(?=[^\n]*?%c)[^\n]*+\n[^\n\0]*%c" % (mark, mark) for mark in b",;\t"),
}


def kind_of(data: bytes) -> Kind | None:
    if data.startswith(ZIP_MARK):
        end = data[-8 * _GLANCE :]
        return next((kind for kind, name in _MEMBERS.items() if re.search(name, end)), None)
    head = data[:_GLANCE].removeprefix(b"\xef\xbb\xbf")
    return next((kind for kind, sign in _BEGINNINGS.items() if re.match(sign, head, _FLAGS)), None)


def refuse_other(data: bytes, *expected: Kind) -> None:
    kind = kind_of(data)
    if kind and kind not in expected:
        raise RuleError(kind.value)


@contextmanager
def expecting(data: bytes, *expected: Kind) -> Iterator[None]:
    """Reword the refusal of a file of another kind. What can be read is never turned away."""
    try:
        yield
    except RuleError:
        refuse_other(data, *expected)
        raise
