"""Writes numbers, paths and users' text as SVG.

Looks are presentation attributes, not CSS, so that a downloaded map needs no style sheet.
"""

import hashlib
import html
import re
from collections.abc import Sequence
from itertools import pairwise

from campaign.core.heraldry import INK, icon
from campaign.map.drawing.scene import Point

PAPER = "#fbf3dc"
SERIF = "Alegreya,Georgia,'Liberation Serif',serif"
SANS = "'Source Sans 3','Segoe UI',Roboto,'Liberation Sans',sans-serif"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    return html.escape(_NOT_XML.sub("", text))


def handle(key: str) -> str:
    """A key may hold any text, and this stands for it in an element's id."""
    return hashlib.blake2s(key.encode(), digest_size=5).hexdigest()


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def fitting(text: str, room: float, largest: float) -> str:
    """A font size at which the text fits, taking a letter to be 0.58 of it wide."""
    return number(min(largest, room / 0.58 / max(1, len(text))))


def pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def line(points: Sequence[Point]) -> str:
    """Path data in relative steps, which are short and compress well."""
    rounded = [(round(x, 1), round(y, 1)) for x, y in points]
    steps = " ".join(pair((x - px, y - py)) for (px, py), (x, y) in pairwise(rounded))
    return f"M{pair(rounded[0])}l{steps or '0 0'}".replace(" -", "-")


def circle(centre: Point, radius: float) -> str:
    r, d = number(radius), number(2 * radius)
    return f"M{pair((centre[0] - radius, centre[1]))}a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0z"


def between(start: Point, end: Point, share: float, aside: float = 0) -> Point:
    """The point `share` of the way along, and `aside` times the distance to the right."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return start[0] + dx * share - dy * aside, start[1] + dy * share + dx * aside


def pin(at: Point, content: str, attributes: str = "") -> str:
    """Content around a point. The page rescales it, to keep it legible at any zoom."""
    return f'<g transform="translate({pair(at)})"{attributes}><g class="map-pin">{content}</g></g>'


def badge(name: str, fill: str = PAPER, ink: str = INK) -> str:
    """An icon on a disc of radius 9."""
    drawing = icon(name, ink, "translate(-6.2 -6.2)scale(.52)")
    return f'<circle r="9" fill="{fill}" stroke="{INK}" stroke-width="1.2"/>{drawing}'
