"""Draws orders: a broad arrow attacks, a slim one marches, a dotted trail scouts."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

from campaign.core.heraldry import INK, ink_on, safe_colour
from campaign.map.drawing import svg
from campaign.map.drawing.banners import Slot, slots, tokens_by_province
from campaign.map.drawing.board import Board
from campaign.map.drawing.scene import Arrow, ArrowKind, Banner, Overlay, Point

# An arrow leaves its banner and ends beside the one it points at, clear of the province's name.
_RISE = 20
_BESIDE = 24
_SAMPLES = 10


def draw_orders(board: Board, overlay: Overlay) -> SafeString:
    """The layer `#map-orders`. Each of the reader's armies has a group in it, order or none."""
    slot_of = _slots_by_army(overlay)
    by_army = {banner.key: "" for banner in overlay.banners if banner.own and banner.key}
    for arrow in overlay.arrows:
        by_army[arrow.army] = by_army.get(arrow.army, "") + _drawn(board, overlay, arrow, slot_of)
    groups = "".join(_group(army, drawn) if army else drawn for army, drawn in by_army.items())
    return mark_safe(f'<g id="map-orders">{groups}</g>')


def draw_order(board: Board, overlay: Overlay, army: str) -> SafeString:
    """One army's group of that layer, to swap in by itself."""
    slot_of = _slots_by_army(overlay)
    arrows = (arrow for arrow in overlay.arrows if arrow.army == army)
    return mark_safe(_group(army, "".join(_drawn(board, overlay, a, slot_of) for a in arrows)))


def _group(army: str, drawn: str) -> str:
    return f'<g id="map-order-{svg.handle(army)}">{drawn}</g>'


def _slots_by_army(overlay: Overlay) -> dict[str, Slot]:
    return {
        token.key: slot
        for tokens in tokens_by_province(overlay).values()
        for token, slot in zip(tokens, slots(len(tokens)), strict=True)
        if isinstance(token, Banner) and token.key
    }


def _drawn(board: Board, overlay: Overlay, arrow: Arrow, slot_of: dict[str, Slot]) -> str:
    stops = tuple(board.centres[key] for key in arrow.path if key in board.centres)
    if not stops:
        return ""
    colour = safe_colour(overlay.livery(arrow.side).colour)
    drawing = _order(ArrowKind(arrow.kind), stops, colour, slot_of.get(arrow.army, Slot()))
    return f'<g class="map-{ArrowKind(arrow.kind)}">{drawing}</g>'


@lru_cache(1024)
def _order(kind: ArrowKind, stops: Sequence[Point], colour: str, slot: Slot) -> str:
    if kind == ArrowKind.HOLD:
        mark = svg.badge("shield", colour, ink_on(colour))
        raised = f'<g transform="translate(0 -51)">{mark}</g>'
        return svg.pin(stops[0], f"<g{slot.transform}>{raised}</g>")
    eye = svg.badge("eye", colour, ink_on(colour)) if kind == ArrowKind.SCOUT else ""
    if len(set(stops)) < 2:
        mark = svg.badge("swords", colour, ink_on(colour)) if kind == ArrowKind.ATTACK else eye
        return mark and svg.pin((stops[0][0] + _BESIDE, stops[0][1] - _RISE), mark)
    stops = [(stops[0][0] + slot.x, stops[0][1] + slot.y), *stops[1:]]
    # Scouts bend the other way, so that an attack on the same province does not cover them.
    course = _course(stops, -0.3 if kind == ArrowKind.SCOUT else 0.22)
    if kind == ArrowKind.SCOUT:
        trail = svg.line(course)
        return (
            f'<g fill="none"><path d="{trail}" stroke="{svg.PAPER}" stroke-width="7"/>'
            f'<path d="{trail}" stroke="{colour}" stroke-width="4" stroke-dasharray="0 7"/></g>'
            f"{svg.pin(course[-1], eye)}"
        )
    if kind == ArrowKind.MARCH:
        return _arrow(course, 3.4, svg.PAPER, colour)
    swords = svg.pin(course[len(course) // 2], svg.badge("swords"))
    return _arrow(course, 7.5, colour, svg.PAPER) + swords


def _course(stops: Sequence[Point], bend: float) -> list[Point]:
    """Points along an arc for each leg. All bend one way, so opposite orders pass each other."""
    *way, goal = [(x, y - _RISE) for x, y in stops]
    approach = svg.between(way[-1], goal, 0.5, bend)
    end = goal[0] + math.copysign(_BESIDE, approach[0] - goal[0]), goal[1]
    shares = [n / _SAMPLES for n in range(_SAMPLES)]
    return [
        svg.between(start, stop, share, 2 * bend * share * (1 - share))
        for start, stop in pairwise([*way, end])
        for share in shares
    ] + [end]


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
