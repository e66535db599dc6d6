"""Draws orders: a broad arrow attacks, a slim one marches, a dotted trail scouts."""

import math
from collections.abc import Sequence
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

from campaign.core.heraldry import INK, ink_on, safe_colour
from campaign.map.drawing import svg
from campaign.map.drawing.banners import Slot, slots, tokens_by_province
from campaign.map.drawing.board import Board
from campaign.map.drawing.scene import Arrow, ArrowKind, Banner, Overlay, Point

# Arrows run from banner to banner, and stop short of the one they point at.
_RISE = 20
_STOP_SHORT = 19
_SAMPLES = 20


def draw_orders(board: Board, overlay: Overlay) -> SafeString:
    """The layer `#map-orders`. The overlay's banners tell it where each army stands."""
    slot_of = {
        token.key: slot
        for tokens in tokens_by_province(overlay).values()
        for token, slot in zip(tokens, slots(len(tokens)), strict=True)
        if isinstance(token, Banner) and token.key
    }
    drawn = []
    for arrow in overlay.arrows:
        stops = [board.centres[key] for key in arrow.path if key in board.centres]
        if stops:
            colour = safe_colour(overlay.livery(arrow.side).colour)
            drawing = _order(arrow, stops, colour, slot_of.get(arrow.army, Slot()))
            drawn.append(f'<g class="map-{ArrowKind(arrow.kind)}">{drawing}</g>')
    return mark_safe(f'<g id="map-orders">{"".join(drawn)}</g>')


def _order(arrow: Arrow, stops: Sequence[Point], colour: str, slot: Slot) -> str:
    if arrow.kind == ArrowKind.HOLD:
        mark = svg.badge("shield", colour, ink_on(colour))
        raised = f'<g transform="translate(0 -51)">{mark}</g>'
        return svg.pin(stops[0], f"<g{slot.transform}>{raised}</g>")
    stops = [(stops[0][0] + slot.x, stops[0][1] + slot.y), *stops[1:]]
    # Scouts bend the other way, so that an attack on the same province does not cover them.
    course = _course(stops, -0.3 if arrow.kind == ArrowKind.SCOUT else 0.22)
    if len(set(arrow.path)) < 2 or len(course) < 3:
        return ""
    if arrow.kind == ArrowKind.SCOUT:
        trail = svg.line(course)
        return (
            f'<g fill="none"><path d="{trail}" stroke="{svg.PAPER}" stroke-width="7"/>'
            f'<path d="{trail}" stroke="{colour}" stroke-width="4" stroke-dasharray="0 7"/></g>'
            f"{svg.pin(course[-1], svg.badge('eye', colour, ink_on(colour)))}"
        )
    if arrow.kind == ArrowKind.MARCH:
        return _arrow(course, 3.4, svg.PAPER, colour)
    swords = svg.pin(course[len(course) * 11 // 20], svg.badge("swords"))
    return _arrow(course, 7.5, colour, svg.PAPER) + swords


def _course(stops: Sequence[Point], bend: float) -> list[Point]:
    """Points along an arc for each leg. All bend one way, so opposite orders pass each other."""
    raised = [(x, y - _RISE) for x, y in stops]
    points = []
    for start, end in pairwise(raised):
        for n in range(_SAMPLES):
            share = n / _SAMPLES
            points.append(svg.between(start, end, share, 2 * bend * share * (1 - share)))
        bend = -bend
    gap = min(_STOP_SHORT, math.dist(raised[0], raised[-1]) / 4)
    while points and math.dist(points[-1], raised[-1]) <= gap:
        points.pop()
    # Sampled finely to end in the right place; half as many points draw as well.
    return points[::-2][::-1]


def _arrow(course: Sequence[Point], girth: float, fill: str, edge: str) -> str:
    """A shaft that swells towards a barbed head."""
    tip, head = course[-1], 10 + girth * 1.5
    shaft = [point for point in course if math.dist(point, tip) > head + 2] or [course[0]]
    reach = math.dist(shaft[-1], tip) or 1
    shaft.append(svg.between(tip, shaft[-1], head / reach))
    left, right = [], []
    for n, (point, ahead) in enumerate(pairwise([*shaft, tip]), 1):
        aside = girth * (0.35 + 0.65 * n / len(shaft)) / (math.dist(point, ahead) or 1)
        left.append(svg.between(point, ahead, 0, -aside))
        right.append(svg.between(point, ahead, 0, aside))
    barbs = [svg.between(shaft[-1], tip, -0.15, hand * 0.72) for hand in (-1, 1)]
    outline = [*left, barbs[0], tip, barbs[1], *reversed(right)]
    data = svg.line(outline)
    return (
        f'<path d="{data}z" stroke="{INK}" stroke-width="4"/>'
        f'<path d="{data}z" fill="{fill}" stroke="{edge}" stroke-width="2"/>'
    )
