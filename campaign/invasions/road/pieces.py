"""The war on the road: lanes, stages, garrisons and the front."""

import textwrap
from dataclasses import replace

from campaign.core import heraldry
from campaign.core.heraldry import INK, ink_on, safe_colour
from campaign.invasions.road.layout import Layout
from campaign.invasions.road.scene import Scene, Stop
from campaign.map.drawing import glyphs, svg
from campaign.map.drawing.scene import Point
from campaign.rules.invasion import STAGES, Mode, Role
from campaign.rules.invasion.stages import CAPITAL, LAST_SCREEN, SCREEN, SCREEN_HELD
from campaign.ui.icons import shapes

GOLD, DUST, RUT, FADED = "#e3ac25", "#e9d5a4", "#8a6c42", "#665643"
WAY_BACK = 14  # how far its lane runs from the road
MOST_PIPS = 5

_ICONS = {1: "flag", SCREEN: "shield", SCREEN_HELD: "shield-alert", LAST_SCREEN: "shield"}
_KEEP = "M-24 22V-24h9v7h7v-7h16v7h7v-7h9V22z"
_HALO = f'stroke="{svg.PAPER}" stroke-width="4" paint-order="stroke"'


def _colour(scene: Scene, role: Role) -> str:
    return safe_colour(scene.liveries[role].colour)


def _put(at: Point, content: str, then: str = "") -> str:
    return f'<g transform="translate({svg.pair(at)}){then}">{content}</g>'


def _stroke(data: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}" {more}/>'


def lanes(scene: Scene, layout: Layout) -> str:
    """The road, in the invader's colour as far as he has come, and the way back beside it."""
    whole = "".join(layout.leg(stage) for stage in STAGES)
    taken = "".join(layout.leg(stage) for stage in STAGES if stage <= scene.front)
    drawn = [_stroke(whole, RUT, 15), _stroke(whole, DUST, 12)]
    drawn += [_stroke(taken, _colour(scene, Role.INVADER), 8)] if taken else []
    for stage in range(2, CAPITAL + 1):
        at, bearing = layout.halfway(stage)
        ink = ink_on(_colour(scene, Role.INVADER)) if stage <= scene.front else RUT
        drawn.append(_put(at, _stroke("M-5-3l4 3-4 3M1-3l4 3-4 3", ink, 1.6), f"rotate({bearing})"))
        drawn.append(_way_back(scene, layout, stage))
    return "".join(drawn)


def _way_back(scene: Scene, layout: Layout, stage: int) -> str:
    """Faint where the invader could be driven back, and bold where he has been."""
    if stage > scene.furthest:
        return ""
    colour, is_trodden = _colour(scene, Role.DEFENDER), stage > scene.front
    at, bearing = layout.halfway(stage, WAY_BACK)
    lane = _stroke(
        layout.leg(stage, WAY_BACK), colour, 4 if is_trodden else 2, 'stroke-dasharray="1 7"'
    )
    head = f'<path d="M5-6l-11 6 11 6z" fill="{colour}"/>'
    arrow = _put(at, head, f"rotate({bearing})scale({1.2 if is_trodden else 0.75})")
    return f'<g opacity="{1 if is_trodden else 0.6}">{lane}{arrow}</g>'


def stages(scene: Scene, layout: Layout) -> str:
    return "".join(_put(layout.at(s.number), _stage(scene, s, layout)) for s in scene.stops)


def _stage(scene: Scene, stop: Stop, layout: Layout) -> str:
    is_front = stop.holder is None
    radius = 46 if stop.number == CAPITAL else 36
    glow = (
        f'<circle class="road-front" r="{radius}" fill="{GOLD}" fill-opacity=".4" '
        f'stroke="{GOLD}" stroke-width="2.5"/>'
    )
    parts = [glow if is_front else "", _token(scene, stop), _number(stop)]
    parts.append(_garrison(scene, stop) if stop.has_garrison else "")
    parts.append(_put((0, -radius - 20), _front(scene)) if is_front else "")
    return "".join(parts) + _label(scene, stop, layout)


def _token(scene: Scene, stop: Stop) -> str:
    fill = _colour(scene, stop.holder) if stop.holder else svg.PAPER
    outline = f'fill="{fill}" stroke="{INK}" stroke-width="2"'
    if stop.number == CAPITAL:
        city = glyphs.glyph("capital", (0, 0))
        return f'<circle r="36" {outline}/>{_put((0, 1), city, "scale(1.9)")}'
    if replace(scene.ladder, stage=stop.number).fortress:
        return f'<path d="{_KEEP}" {outline}/>{_icon("castle", ink_on(fill), 3)}'
    is_meeting = STAGES[stop.number].mode == Mode.MEETING
    icon = _icon(_ICONS.get(stop.number, "swords" if is_meeting else "footprints"), ink_on(fill))
    if stop.number != SCREEN_HELD:
        return f'<circle r="24" {outline}/>{icon}'
    if stop.holder and not stop.winners:
        # It is fought only if the screen holds, so until then it is a mere outline.
        plain = f'fill="{svg.PAPER}" stroke="{FADED}" stroke-width="2" stroke-dasharray="4 5"'
        return f'<circle r="21" {plain}/>{_icon(_ICONS[SCREEN_HELD], FADED)}'
    return f'<circle r="21" {outline}/>{icon}'


def _icon(name: str, ink: str, lower: int = 0) -> str:
    return (
        f'<g transform="translate(-13 {lower - 13})scale(1.08)" fill="none" stroke="{ink}" '
        f'stroke-width="2">{shapes(name)}</g>'
    )


def _number(stop: Stop) -> str:
    corner = -31 if stop.number == CAPITAL else -23
    disc = f'<circle r="10.5" fill="{INK}" stroke="{svg.PAPER}" stroke-width="1.5"/>'
    text = f'<text y="4.5" font-size="13" font-weight="700" fill="{svg.PAPER}">{stop.number}</text>'
    return _put((corner, corner + 3), disc + text)


def _garrison(scene: Scene, stop: Stop) -> str:
    """A tent: the invader's once the garrisons are agreed, and an outline before."""
    colour = _colour(scene, Role.INVADER)
    look = f'fill="{colour}"' if scene.garrisons_agreed else f'fill="{svg.PAPER}"'
    dashes = "" if scene.garrisons_agreed else 'stroke-dasharray="3 3"'
    tent = (
        f'<path d="M0-12v-9l9 3-9 3" fill="{colour}" stroke="{INK}" stroke-width="1.2"/>'
        f'<path d="M-14 10L0-12l14 22z" {look} stroke="{INK}" stroke-width="1.6" {dashes}/>'
        f'<path d="M-4 10l4-10 4 10z" fill="{INK}"/>'
    )
    return _put((36, -23), f'<g class="road-garrison">{tent}</g>')


def _front(scene: Scene) -> str:
    """The two shields, and crossed swords between them."""
    shields = [
        _put((x - 14, -17), heraldry.shield(look.colour, look.emblem), "scale(.88)")
        for x, look in zip((-25, 25), scene.liveries.values(), strict=True)
    ]
    return "".join(shields) + _put((0, 0), svg.badge("swords", GOLD), "scale(1.45)")


def _label(scene: Scene, stop: Stop, layout: Layout) -> str:
    is_front = stop.holder is None
    y, lines = (62 if stop.number == CAPITAL else 50), []
    for line in textwrap.wrap(stop.name, layout.letters, break_long_words=False):
        lines.append(
            f'<text y="{y}" font-family="{svg.SERIF}" font-weight="700" font-size="16" '
            f'fill="{INK}" {_HALO}>{svg.escape(line)}</text>'
        )
        y += 16
    if stop.map_name and (stop.number != SCREEN_HELD or stop.winners or is_front):
        name = stop.map_name
        name = name if len(name) <= layout.letters + 4 else f"{name[: layout.letters + 2]}…"
        lines.append(
            f'<text y="{y}" font-size="14" fill="{FADED}" {_HALO}>{svg.escape(name)}</text>'
        )
        y += 16
    if stop.winners:
        lines.append(_put((0, y - 3), _pips(scene, stop)))
        y += 20
    if is_front and scene.siege_label:
        lines.append(_put((0, y - 2), _ribbon(scene.siege_label)))
    return "".join(lines)


def _pips(scene: Scene, stop: Stop) -> str:
    """A small shield for each of the last battles here: its winner's, or a blank for a draw."""
    shown = stop.winners[-MOST_PIPS:]
    left, pips = -len(shown) * 7.5, []
    for index, winner in enumerate(shown):
        pip = (
            f'<path d="{heraldry.SHIELD_PATH}" fill="{svg.PAPER}" stroke="{INK}" stroke-width="2"/>'
        )
        if winner:
            pip = heraldry.shield(scene.liveries[winner].colour, scene.liveries[winner].emblem)
        pips.append(_put((left + index * 15, -8), pip, "scale(.45)"))
    if more := len(stop.winners) - len(shown):
        pips.append(f'<text x="{left - 11}" y="4" font-size="12" fill="{INK}">+{more}</text>')
    return "".join(pips)


def _ribbon(text: str) -> str:
    half = len(text) * 3.5 + 8
    return (
        f'<rect x="{-half}" y="-10" width="{2 * half}" height="20" rx="10" fill="{INK}"/>'
        f'<text y="4.5" font-size="13.5" font-weight="700" fill="{GOLD}">{svg.escape(text)}</text>'
    )
