"""What makes the map a landscape: woods and peaks, rivers, waves and the compass."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from random import Random

import shapely

from campaign.map.drawing import glyphs, svg
from campaign.map.drawing.edges import Edge
from campaign.map.drawing.scene import Geography, Place, Point
from campaign.rules.terrain import Terrain

# Every glyph is a node for the browser to paint, so a large map gets fewer in each province.
_GLYPH_BUDGET = 2400
_GLYPH_GAPS = {Terrain.FOREST: 17, Terrain.MOUNTAINS: 21, Terrain.PLAINS: 32, Terrain.RIVER: 44}
_GLYPH_GAP = 26
_WAVES_TRIED = 260


def terrain_glyphs(places: Sequence[Place]) -> str:
    most = max(1, min(14, _GLYPH_BUDGET // max(1, len(places))))
    placed = []
    for place in places:
        random = Random(place.key)
        kinds = glyphs.TERRAIN_GLYPHS[place.terrain]
        placed += [(y, x, random.choice(kinds)) for x, y in _spots(random, place, most)]
    # Nearer glyphs overlap farther ones.
    return "".join(glyphs.glyph(kind, (x, y)) for y, x, kind in sorted(placed))


def _spots(random: Random, place: Place, most: int) -> list[Point]:
    """Scattered points well inside the province, clear of its name and its fort."""
    polygons = [shapely.Polygon(ring) for ring in place.rings if len(ring) > 2]
    room = shapely.make_valid(shapely.MultiPolygon(polygons)).buffer(-13, quad_segs=1)
    if room.is_empty:
        return []
    shapely.prepare(room)
    left, top, right, bottom = room.bounds
    gap = _GLYPH_GAPS.get(place.terrain, _GLYPH_GAP)
    spots: list[Point] = []
    for _ in range(most * 9):
        x, y = round(random.uniform(left, right)), round(random.uniform(top, bottom))
        aside, below = abs(x - place.centre[0]), y - place.centre[1]
        on_name = aside < 3.5 * len(place.name) + 6 and -5 < below < 22
        on_fort = (place.fort or place.capital) and aside < 26 and 0 < below < 48
        crowded = on_name or on_fort or any(math.dist((x, y), spot) < gap for spot in spots)
        if not crowded and shapely.contains_xy(room, x, y):
            spots.append((x, y))
            if len(spots) == most:
                break
    return spots


def rivers(places: Sequence[Place], edges: Mapping[str, Sequence[Edge]]) -> str:
    """Streams that join neighbouring river provinces and run to the coast, or into a pond."""
    centres = {p.key: p.centre for p in places if p.terrain == Terrain.RIVER and edges[p.key]}
    outlets = dict(_outlets(centres, edges))
    drawn = []
    for key, (parent, crossing) in outlets.items():
        random, centre = Random(key), centres[key]
        if crossing is None:
            drawn.append(glyphs.glyph("pond", (centre[0], centre[1] - 10)))
            continue
        course = [centre, crossing, centres[parent]] if parent else [centre, crossing]
        if any(key == downstream for downstream, _ in outlets.values()):
            drawn.append(_stream(_meander(random, course), 3.2 if parent else 4.4))
        else:
            spring = svg.between(centre, crossing, -0.75, 0.2)
            drawn.append(_stream(_meander(random, [spring, centre]), 1.7))
            drawn.append(_stream(_meander(random, course), 2.7))
    return f'<g fill="none" stroke="{glyphs.RIVER}">{"".join(drawn)}</g>'


def _outlets(
    centres: Mapping[str, Point], edges: Mapping[str, Sequence[Edge]]
) -> Iterator[tuple[str, tuple[str | None, Point | None]]]:
    """For each river province: the one it drains into, if any, and where the water leaves it."""
    coast = {key: [e.points for e in edges[key] if e.beyond is None] for key in centres}
    seen: set[str] = set()
    for mouth in sorted(centres, key=lambda key: not coast[key]):
        if mouth in seen:
            continue
        shore = max(coast[mouth], key=len, default=None)
        yield mouth, (None, _halfway(shore) if shore else None)
        seen.add(mouth)
        basin = [mouth]
        for key in basin:
            for edge in edges[key]:
                if edge.beyond and edge.beyond in centres and edge.beyond not in seen:
                    seen.add(edge.beyond)
                    basin.append(edge.beyond)
                    yield edge.beyond, (key, _halfway(edge.points))


def _halfway(points: Sequence[Point]) -> Point:
    return svg.between(points[(len(points) - 1) // 2], points[len(points) // 2], 0.5)


def _meander(random: Random, course: Sequence[Point]) -> str:
    bends = (
        f"C{svg.pair(svg.between(start, end, 0.35, random.uniform(0.25, 0.55)))} "
        f"{svg.pair(svg.between(start, end, 0.65, -random.uniform(0.25, 0.55)))} {svg.pair(end)}"
        for start, end in pairwise(course)
    )
    return f"M{svg.pair(course[0])}{''.join(bends)}"


def _stream(data: str, width: float) -> str:
    return f'<path d="{data}" stroke-width="{width}"/>'


def sea_ornaments(geography: Geography, shore: Sequence[Point]) -> str:
    """The compass in the emptiest corner, and waves away from the shore."""
    width, height = geography.width, geography.height
    land = shapely.MultiPoint([*shore, *(place.centre for place in geography.provinces)])
    radius = max(44, min(width, height) / 16)
    inset = radius * 1.25
    corners = product((inset, width - inset), (height - inset, inset))
    rose = max(corners, key=lambda corner: land.distance(shapely.Point(corner)))
    random = Random(0)
    waves: list[Point] = []
    for _ in range(_WAVES_TRIED):
        at = round(random.uniform(15, width - 15)), round(random.uniform(15, height - 15))
        apart = math.dist(at, rose) > radius + 25 and all(math.dist(at, w) > 85 for w in waves)
        if apart and not shapely.dwithin(land, shapely.Point(at), 42):
            waves.append(at)
    ripples = "".join(glyphs.glyph("wave", at) for at in waves)
    return f'<g stroke-opacity=".45">{ripples}</g>{glyphs.compass(rose, radius)}'
