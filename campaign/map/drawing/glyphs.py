"""The map's small pictures. Each is drawn around the origin and is about 30 units wide."""

from collections.abc import Iterable

from campaign.map.drawing.scene import Point
from campaign.map.drawing.svg import PAPER, number
from campaign.rules.terrain import Terrain

SEA = "#7fb0b8"
RIVER = "#5f9db3"
TINTS = {
    Terrain.PLAINS: "#eadfae",
    Terrain.FOREST: "#c2cf94",
    Terrain.HILLS: "#e0cd98",
    Terrain.MOUNTAINS: "#d2c3a6",
    Terrain.RIVER: "#d8dfaa",
    Terrain.MARSH: "#bfcbaa",
    Terrain.DESERT: "#f3d99b",
    Terrain.TUNDRA: "#ecefe6",
}
TERRAIN_GLYPHS = {
    Terrain.PLAINS: ("grass", "grass", "crops"),
    Terrain.FOREST: ("oaks", "firs"),
    Terrain.HILLS: ("hill",),
    Terrain.MOUNTAINS: ("peak", "peaks"),
    Terrain.RIVER: ("grass",),
    Terrain.MARSH: ("reeds",),
    Terrain.DESERT: ("dune",),
    Terrain.TUNDRA: ("drift", "spruce"),
}


def _path(data: str, fill: str = "none", stroke: str = "none", width: float = 0.9) -> str:
    return f'<path d="{data}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def _oak(x: int, y: int, fill: str) -> str:
    return _path(
        f"M{x} {y}v4m-3-4a3.6 3.6 0 0 1-2-6 5 5 0 0 1 10 0 3.6 3.6 0 0 1-2 6z", fill, "#44582f"
    )


def _fir(x: int, y: int, fill: str, stroke: str = "#35502f") -> str:
    return _path(
        f"M{x} {y}v3m-6-3l3.5-5h-2l3-4.5H{x - 3}l3-5.5 3 5.5h-1.5l3 4.5h-2l3.5 5z", fill, stroke
    )


def _tower(x: float, top: int, roof: str) -> str:
    return _path(f"M{x - 3.5} 9V{top}h7V9z", PAPER, "#3a2c1e", 1.1) + _path(
        f"M{x - 5} {top}l5-7 5 7z", roof, "#3a2c1e", 1.1
    )


_PEAK = (
    _path("M-15 9l8-12 2 1 5-11 6 11 2-1 8 12z", "#e9dfc8")
    + _path("M0-13l6 11 2-1 8 12H3l-3-7 2-5-3-4z", "#96836a")
    + _path("M0-13l-3.2 7 2.2-1 1.5 2 1.5-2 2 1z", "#fff")
    + _path("M-15 9l8-12 2 1 5-11 6 11 2-1 8 12", stroke="#54432f", width=1.1)
)
_GATE = _path("M-2.5 9V5a2.5 2.5 0 0 1 5 0v4z", "#3a2c1e")
_GLYPHS = {
    "grass": _path("M-6 2l-2-4M-4 2v-5M-2 2l2-4M5 6l-1-3M7 6l1-3", stroke="#9c9a55"),
    "crops": _path("M-9 3l5-7M-5 4l5-7M-1 5l5-7M3 6l5-7", stroke="#c2a85c", width=1.3),
    "oaks": _oak(-5, 2, "#7f9f55") + _oak(5, 6, "#93b062"),
    "firs": _fir(5, 3, "#5f8650") + _fir(-4, 7, "#719657"),
    "hill": _path("M-2 1Q6-12 14 2", "#d3b87c", "#80653c")
    + _path("M-14 6Q-4-11 7 6", "#e6d29c", "#80653c")
    + _path("M-2 0l-1 3M1 2l-1 3", stroke="#a58851"),
    "peak": _PEAK,
    "peaks": f'<g transform="translate(7 -2)scale(.7)">{_PEAK}</g>'
    f'<g transform="translate(-4 2)scale(.85)">{_PEAK}</g>',
    "reeds": _path("M-11 4h20M-5 7.5h10", stroke="#6b9a9c", width=1.5)
    + _path("M-1 3v-9M-3 3l-3-7M1 3l4-7", stroke="#55683c")
    + _path("M-1-5v-3M5-4l1-2", stroke="#6b4c2a", width=2),
    "dune": _path("M-13 4Q-5 2 0-5 5 2 13 4 4 6 1 3 2-1 0-5", "#dfb66c")
    + _path("M-13 4Q-5 2 0-5 5 2 13 4M-7 8h1M-2 9h1", stroke="#ab7f3c"),
    "drift": _path(
        "M-11 3q5-5 11-1M-1 6q5-4 11-1M5-7v6M2.5-5.5l5 3M7.5-5.5l-5 3", stroke="#8aa3ae"
    ),
    "spruce": _fir(0, 6, "#dbe6e2", "#69858a"),
    "pond": _path("M-13 0q2-8 12-6t13 3-5 9-13 0-7-6z", RIVER, "#47788c"),
    "wave": _path(
        "M-12 0q4 0 6-4 2 4 6 4 4 0 6-4 2 4 6 4M-3 6q4 0 6-3 2 3 6 3", stroke="#fff", width=1.1
    ),
    "fort": _path("M-10 9V-8h3v3h2v-3h3v6h4v-6h3v3h2v-3h3V9z", "#ddd3c0", "#3a2c1e", 1.2) + _GATE,
    "capital": _tower(0, -6, "#e3ac25")
    + _path("M-9 9V0H9v9z", "#ddd3c0", "#3a2c1e", 1.1)
    + _tower(-10.5, -2, "#b5402f")
    + _tower(10.5, -2, "#b5402f")
    + _GATE,
    "seat": _path("M-9 6l-2-12 6 5 5-8 5 8 6-5-2 12z", "#e3ac25", "#3a2c1e", 1.2),
}


def glyph_defs(names: Iterable[str] = _GLYPHS) -> str:
    """Definitions for a drawing's `<defs>`, which `glyph` refers to."""
    return "".join(
        f'<g id="glyph-{name}" stroke-linecap="round" stroke-linejoin="round">{_GLYPHS[name]}</g>'
        for name in names
    )


def glyph(name: str, at: Point) -> str:
    return f'<use href="#glyph-{name}" x="{number(at[0])}" y="{number(at[1])}"/>'


def compass(at: Point, radius: float) -> str:
    """A rose with a red north, which needs no letter and so no language."""

    def point(turn: int, length: int, dark: str) -> str:
        halves = _path(f"M0 0l-6-6 6-{length}z", PAPER) + _path(f"M0 0l6-6-6-{length}z", dark)
        edge = _path(f"M0 0l-6-6 6-{length} 6 {length}z", stroke="#2f4750", width=0.7)
        return f'<g transform="rotate({turn})">{halves}{edge}</g>'

    points = [point(turn, 24, "#577a84") for turn in (45, 135, 225, 315)]
    points += [point(turn, 38, "#2f4750") for turn in (90, 180, 270)] + [point(0, 44, "#b5402f")]
    return (
        f'<g transform="translate({at[0]:.0f} {at[1]:.0f})scale({radius / 50:.2f})">'
        f'<g fill="none" stroke="{PAPER}"><circle r="33"/><circle r="26"/>'
        f'<circle r="29.5" stroke-width="4" stroke-dasharray="1 4.79"/></g>{"".join(points)}'
        '<circle r="3" fill="#e3ac25" stroke="#2f4750"/></g>'
    )
