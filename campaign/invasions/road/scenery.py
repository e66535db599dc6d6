"""The land that the road crosses, in the campaign map's own glyphs."""

from random import Random

from campaign.core.heraldry import INK, safe_colour
from campaign.invasions.position import Ground
from campaign.invasions.road.layout import Layout
from campaign.invasions.road.scene import Scene
from campaign.map.drawing import glyphs, svg
from campaign.map.drawing.scene import Point
from campaign.rules.invasion import STAGES, Role
from campaign.rules.terrain import Terrain

_COUNTRYSIDE = ("oaks", "firs", "hill", "grass", "crops")
_GLYPHS_TRIED = 900
_GLYPH_GAP = 30


def definitions() -> str:
    """The glyphs, once for a page."""
    return f'<svg class="road-glyphs" aria-hidden="true"><defs>{glyphs.glyph_defs()}</defs></svg>'


def land(scene: Scene, layout: Layout) -> str:
    tint = glyphs.TINTS[scene.terrain or Terrain.PLAINS]
    size = f'width="{layout.width}" height="{layout.height}"'
    return (
        f'<rect {size} fill="{svg.PAPER}"/><rect {size} fill="{tint}" opacity=".55"/>'
        f"{_border(scene, layout)}{_relief(scene, layout)}"
    )


def _border(scene: Scene, layout: Layout) -> str:
    """The invader's own land, in the top left corner."""
    reach, depth = layout.margin * 0.52, layout.top + 62
    edge = f"M{reach + 26} 0C{reach - 8} {depth * 0.3} {reach + 14} {depth * 0.8} 0 {depth}"
    colour = safe_colour(scene.liveries[Role.INVADER].colour)
    return (
        f'<path d="{edge}V0z" fill="{colour}" opacity=".22"/>'
        f'<path d="{edge}" fill="none" stroke="{colour}" stroke-width="2.5" '
        f'stroke-dasharray="9 5 1 5"/><text transform="translate(22 {layout.top / 2 - 4})'
        f'rotate(-90)" font-family="{svg.SERIF}" font-weight="700" font-size="15" fill="{INK}">'
        f"{svg.escape(scene.border_label)}</text>"
    )


def _relief(scene: Scene, layout: Layout) -> str:
    own = glyphs.TERRAIN_GLYPHS[scene.terrain] if scene.terrain else ()
    bare = scene.terrain in (Terrain.DESERT, Terrain.TUNDRA)
    kinds, random = own if bare else own * 3 + _COUNTRYSIDE, Random(scene.seed)
    spots: list[Point] = []
    for _ in range(_GLYPHS_TRIED):
        x, y = random.uniform(14, layout.width - 14), random.uniform(18, layout.height - 14)
        is_apart = all(abs(x - a) + abs(y - b) > _GLYPH_GAP * 1.5 for a, b in spots)
        if is_apart and _is_clear(layout, x, y):
            spots.append((x, y))
    drawn = (glyphs.glyph(random.choice(kinds), spot) for spot in sorted(spots, key=_nearness))
    return f'<g opacity=".8">{"".join(drawn)}</g>'


def _nearness(spot: Point) -> float:
    return spot[1]


def _is_clear(layout: Layout, x: float, y: float) -> bool:
    """Whether a spot is clear of the road, the border and each stage's banner and label."""
    if x < layout.margin * 0.52 + 44 and y < layout.top + 70:
        return False
    half_label = layout.letters * 3.4 + 8
    for stage in STAGES:
        at_x, at_y = layout.at(stage)
        dx, dy = abs(x - at_x), y - at_y
        if (dx < half_label and 0 < dy < 102) or (dx < 66 and -84 < dy <= 0):
            return False
        if stage < len(STAGES) and dx < layout.spacing and abs(dy) < 30:
            return False
        if stage > 1 and layout.row(stage) != layout.row(stage - 1):
            (bend, middle), _bearing = layout.halfway(stage)
            if abs(x - bend) < 36 and abs(y - middle) < layout.row_height / 2 + 20:
                return False
    return True


def vignette(ground: Ground) -> str:
    """Stands in for a battlefield's picture."""
    random, kinds = Random(ground.name), glyphs.TERRAIN_GLYPHS[ground.terrain]
    spots = [
        (18 + column * 31 + random.uniform(-7, 7), 18 + row * 27 + random.uniform(-5, 5))
        for row in range(3)
        for column in range(5)
        if not (ground.fortress and row < 2 and column == 2)
    ]
    has_river = ground.terrain == Terrain.RIVER
    river = (
        f'<path d="M-4 62q40-16 84 2t84-8" fill="none" stroke="{glyphs.RIVER}" stroke-width="9"/>'
    )
    track = '<path d="M72 92q14-22 8-46T92-2" fill="none" stroke="#8a6c42" stroke-width="2.5" '
    keep = f'<g transform="translate(80 32)scale(2)">{glyphs.glyph("fort", (0, 0))}</g>'
    return (
        '<svg viewBox="0 0 160 90" preserveAspectRatio="xMidYMid slice" aria-hidden="true">'
        f'<rect width="160" height="90" fill="{glyphs.TINTS[ground.terrain]}"/>'
        + "".join(glyphs.glyph(random.choice(kinds), spot) for spot in spots)
        + (river if has_river else "")
        + (f'{track}stroke-dasharray="5 3"/>' if ground.crossings else "")
        + (keep if ground.fortress else "")
        + "</svg>"
    )
