"""Draws what is the same for every reader: sea, land, borders, forts and names."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.core.heraldry import INK
from campaign.map.drawing import glyphs, scenery, svg
from campaign.map.drawing.edges import Edge, find_edges
from campaign.map.drawing.scene import Geography, Place, Point

_NODE_RADIUS = 31
_NAME_WIDTH = 14
_LINE_HEIGHT = 13
_SHALLOWS = ((84, 0.07), (54, 0.09), (30, 0.13), (13, 0.24))


@dataclass(frozen=True, kw_only=True, eq=False)
class Board:
    """A drawn geography, made of plain values that any cache can hold.

    Owners go between `ground` and `relief`, and are drawn from `pieces` of path data: the shapes,
    the stretches of coast and then those of border, in the order in which those layers hold them.
    `shapes` and `edges` give a province's by number, each edge with the province beyond it.
    """

    width: float
    height: float
    ground: str
    relief: str
    names: str
    centres: Mapping[str, Point]
    pieces: Sequence[str]
    shapes: Mapping[str, int]
    edges: Mapping[str, Sequence[tuple[str | None, int]]]


def draw_geography(geography: Geography) -> Board:
    places = geography.provinces
    edges = find_edges(places)
    shapes = {place.key: _shape(place) for place in places}
    numbers = {key: number for number, key in enumerate(shapes)}
    stretches = [(key, edge) for key, found in edges.items() for edge in found]
    shore = [(key, edge) for key, edge in stretches if edge.beyond is None]
    inland = [(key, edge) for key, edge in stretches if edge.beyond and key < edge.beyond]
    lines = [svg.line(edge.points) for _key, edge in (*shore, *inland)]
    coast, borders = "".join(lines[: len(shore)]), "".join(lines[len(shore) :])
    nodes = {key for key, found in edges.items() if not found}
    bounds: dict[str, list[tuple[str | None, int]]] = {
        key: [(None, numbers[key])] if key in nodes else [] for key in shapes
    }
    for number, (key, edge) in enumerate((*shore, *inland), len(shapes)):
        bounds[key].append((edge.beyond, number))
        if edge.beyond:
            bounds[edge.beyond].append((key, number))
    rims = "".join(shapes[key] for key in sorted(nodes))
    scenic = (
        "" if geography.picture else scenery.rivers(places, edges) + scenery.terrain_glyphs(places)
    )
    return Board(
        width=geography.width,
        height=geography.height,
        ground=f'<defs>{glyphs.glyph_defs()}<path id="map-coast" d="{coast}"/></defs>'
        f"{_backdrop(geography, edges)}{_routes(places, nodes)}{_land(geography, shapes)}",
        relief=f'<g class="map-scenery">{scenic}</g><g fill="none" stroke="#43382a">'
        f'<path id="map-borders" d="{borders}" stroke-width="1.3" stroke-opacity=".7"/>'
        f'<g stroke-width="1.7"><use href="#map-coast"/><path d="{rims}"/></g></g>',
        names=f'<g class="map-names" font-family="{svg.SERIF}" font-size="14" font-weight="700" '
        f'text-anchor="middle" fill="{INK}" stroke="{svg.PAPER}" stroke-width="3" '
        f'paint-order="stroke">{"".join(map(_label, places))}</g>',
        centres={place.key: place.centre for place in places},
        pieces=[*shapes.values(), *lines],
        shapes=numbers,
        edges=bounds,
    )


def _shape(place: Place) -> str:
    rings = "".join(f"{svg.line(ring)}z" for ring in place.rings if len(ring) > 2)
    return rings or svg.circle(place.centre, _NODE_RADIUS)


def _backdrop(geography: Geography, edges: Mapping[str, Sequence[Edge]]) -> str:
    size = f'width="{svg.number(geography.width)}" height="{svg.number(geography.height)}"'
    if geography.picture:
        return f'<image href="{svg.escape(geography.picture)}" {size} preserveAspectRatio="none"/>'
    shore = [p for found in edges.values() for e in found if not e.beyond for p in e.points[::4]]
    if not shore:
        return f'<rect {size} fill="{svg.PAPER}"/>'
    shallows = "".join(
        f'<use href="#map-coast" stroke-width="{width}" stroke-opacity="{opacity}"/>'
        for width, opacity in _SHALLOWS
    )
    return (
        f'<g class="map-shallows" fill="none" stroke="#eafaf0">{shallows}</g>'
        f"{scenery.sea_ornaments(geography, shore)}"
    )


def _routes(places: Sequence[Place], nodes: set[str]) -> str:
    """Sea routes, and links between nodes. The land hides all but their middles."""
    centres = {place.key: place.centre for place in places}
    by_sea = {(min(p.key, k), max(p.key, k)) for p in places for k in p.sea_routes if k in centres}
    links = {
        (min(place.key, key), max(place.key, key))
        for place in places
        for key in place.borders
        if key in centres and (key in nodes or place.key in nodes)
    }
    roads = "".join(svg.line([centres[a], centres[b]]) for a, b in sorted(links - by_sea))
    lanes = "".join(
        f"M{svg.pair(centres[a])}Q{svg.pair(svg.between(centres[a], centres[b], 0.5, 0.12))} "
        f"{svg.pair(centres[b])}"
        for a, b in sorted(by_sea)
    )
    return (
        f'<g fill="none"><path d="{roads}{lanes}" stroke="{svg.PAPER}" stroke-width="6" '
        f'stroke-opacity=".7"/><g stroke="#5a3d22" stroke-width="2.2"><path d="{roads}"/>'
        f'<path d="{lanes}" stroke-dasharray="5 6"/></g></g>'
    )


def _land(geography: Geography, shapes: Mapping[str, str]) -> str:
    def fill(place: Place) -> str:
        return "transparent" if geography.picture and place.rings else glyphs.TINTS[place.terrain]

    provinces = "".join(
        f'<path data-province="{svg.escape(place.key)}" fill="{fill(place)}" '
        f'd="{shapes[place.key]}"><title>{svg.escape(place.name)}</title></path>'
        for place in geography.provinces
    )
    return f'<g class="map-land">{provinces}</g>'


def _label(place: Place) -> str:
    name = place.name.upper() if place.capital else place.name
    rows = textwrap.wrap(name, _NAME_WIDTH, break_long_words=False)
    size = ' font-size="12.5"' if place.capital else ""
    content = "".join(
        f'<text y="{(row + 1) * _LINE_HEIGHT}"{size}>{svg.escape(text)}</text>'
        for row, text in enumerate(rows)
    )
    rank = ""
    if place.fort or place.capital:
        building = "seat" if not place.fort else "capital" if place.capital else "fort"
        content += glyphs.glyph(building, (0, len(rows) * _LINE_HEIGHT + 17))
        rank = ' class="map-capital"' if place.capital else ' class="map-fort"'
    return svg.pin(place.centre, content, f' data-name="{svg.escape(place.key)}"{rank}')
