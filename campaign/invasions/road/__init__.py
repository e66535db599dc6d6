"""The tracker's picture: the road from the border to the capital, as SVG.

`scene` says what there is to draw, `layout` where the stages stand, `scenery` draws the land and
`pieces` the war on it. A page holds a wide and a narrow drawing, and its CSS shows one.
"""

from django.utils.safestring import SafeString, mark_safe

from campaign.invasions.road import pieces, scenery
from campaign.invasions.road.layout import NARROW, WIDE, Layout
from campaign.invasions.road.scene import Scene, scene_of
from campaign.map.drawing import svg

__all__ = ["draw", "scene_of"]


def draw(scene: Scene) -> SafeString:
    return mark_safe(_sheet(scene, WIDE, "wide") + _sheet(scene, NARROW, "narrow"))


def _sheet(scene: Scene, layout: Layout, name: str) -> str:
    return (
        f'<svg class="road road-{name}" viewBox="0 0 {layout.width} {layout.height}" role="img" '
        f'aria-label="{svg.escape(scene.description)}" stroke-linejoin="round" '
        f'stroke-linecap="round" font-family="{svg.SANS}" text-anchor="middle">'
        f"{scenery.land(scene, layout)}{pieces.lanes(scene, layout)}"
        f"{pieces.stages(scene, layout)}</svg>"
    )
