"""Draws forces as hanging banners, and battles as seals, in rows above a province's name."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from campaign.core import heraldry
from campaign.core.heraldry import INK
from campaign.map.drawing import svg
from campaign.map.drawing.board import Board
from campaign.map.drawing.scene import Banner, Livery, Marker, MarkerKind, Overlay, Point

Stack = tuple[str, Point, Sequence[Banner | Marker]]

LAYERS_KEPT = 32
SLOT_WIDTH = 38
SLOT_HEIGHT = 46
_CLOTH = "M-16-42h32V-8L0-1-16-8z"
_SEALS = {
    MarkerKind.BATTLE: ("swords", "#b3261e"),
    MarkerKind.AMBUSH: ("hidden", "#3d2a55"),
    MarkerKind.INVASION: ("flame", "#b4500a"),
    MarkerKind.VICTORY: ("trophy", "#256b36"),
    MarkerKind.DEFEAT: ("skull", "#5c1512"),
    MarkerKind.TAKEN: ("flag", "#8a6410"),
    MarkerKind.LOST: ("flag", "#5c1512"),
}
_BURST = svg.line(
    [
        (radius * math.sin(n * math.pi / 12), radius * math.cos(n * math.pi / 12) - 22)
        for n, radius in enumerate((18.5, 14.5) * 12)
    ]
)


class Slot(NamedTuple):
    """A token's offset from its province's centre, and the attribute that puts it there."""

    x: float = 0
    y: float = 0
    transform: str = ""


def draw_armies(board: Board, overlay: Overlay) -> SafeString:
    """The layer `#map-armies`: banners and markers."""
    standing, centres = tokens_by_province(overlay), board.centres
    # Nearer stacks overlap farther ones.
    keys = sorted(standing.keys() & centres, key=lambda key: (centres[key][1], key))
    stacks = tuple((key, centres[key], tuple(standing[key])) for key in keys)
    return _layer(stacks, tuple(overlay.sides.items()), get_language())


@lru_cache(LAYERS_KEPT)
def _layer(
    standing: Sequence[Stack], sides: Sequence[tuple[str, Livery]], _language: str
) -> SafeString:
    """Draw the banners, cached under their input: orders change often, and banners seldom."""
    looks: dict[Livery, str] = {}
    words, overlay = _words(), Overlay(sides=dict(sides))
    stacks = []
    for key, centre, stack in standing:
        tokens = []
        for token, slot in zip(stack, slots(len(stack)), strict=True):
            if isinstance(token, Marker):
                tokens.append(f"<g{slot.transform}>{_seal(token.kind, words)}</g>")
            else:
                livery = overlay.livery(token.side)
                look = looks.setdefault(livery, f"map-banner-{len(looks)}")
                tokens.append(_banner(token, livery, look, slot.transform, words))
        where = f' data-province="{svg.escape(key)}"'
        stacks.append(svg.pin(centre, "".join(tokens), where))
    cloths = "".join(f'<g id="{look}">{_cloth(livery)}</g>' for livery, look in looks.items())
    return mark_safe(
        f'<g id="map-armies" font-family="{svg.SANS}" font-size="12.5" font-weight="700" '
        f'text-anchor="middle" fill="{INK}"><defs>{cloths}{_badges()}</defs>{"".join(stacks)}</g>'
    )


forget = _layer.cache_clear


def tokens_by_province(overlay: Overlay) -> dict[str, list[Banner | Marker]]:
    """What stands in each province, with markers after the first side: between the enemies."""
    standing: dict[str, list[Banner | Marker]] = defaultdict(list)
    for banner in sorted(overlay.banners, key=lambda b: (not b.own, b.side or "")):
        standing[banner.province].append(banner)
    for marker in overlay.markers:
        tokens = standing[marker.province]
        sides = [token.side for token in tokens if isinstance(token, Banner)]
        tokens.insert(sides.count(sides[0]) if sides else 0, marker)
    return standing


@cache
def slots(count: int) -> tuple[Slot, ...]:
    """A place for each token of a stack. A crowd shrinks to fit its province."""
    if count == 1:
        return (Slot(),)
    columns = count if count <= 4 else math.ceil(math.sqrt(count * 1.6))
    scale = min(1, 2.7 / columns)
    found = []
    for n in range(count):
        row, column = divmod(n, columns)
        in_row = min(columns, count - row * columns)
        x, y = (column - (in_row - 1) / 2) * SLOT_WIDTH * scale, -row * SLOT_HEIGHT * scale
        found.append(Slot(x, y, f' transform="translate({svg.pair((x, y))})scale({scale:.2f})"'))
    return tuple(found)


def _words() -> dict[str, str]:
    """Translated once for a whole layer, since a lookup costs more than drawing a banner."""
    return {
        "neutral": _("Neutrals"),
        "value": _("value %(value)d"),
        "headcount": _("figures counted: %(count)d"),
        "unknown": _("size unknown"),
        "hidden": _("hidden from the enemy"),
        "pinned": _("pinned down"),
        MarkerKind.BATTLE: _("Battle"),
        MarkerKind.AMBUSH: _("Ambush"),
        MarkerKind.INVASION: _("Invasion"),
        MarkerKind.VICTORY: pgettext("headline", "Won"),
        MarkerKind.DEFEAT: pgettext("headline", "Lost"),
        MarkerKind.TAKEN: pgettext("headline", "Taken"),
        MarkerKind.LOST: pgettext("headline", "Lost"),
    }


def _banner(banner: Banner, livery: Livery, look: str, slot: str, words: dict[str, str]) -> str:
    if banner.value is not None:
        size, told = f"{banner.value:d}", words["value"] % {"value": banner.value}
    elif banner.headcount is not None:
        size, told = f"×{banner.headcount:d}", words["headcount"] % {"count": banner.headcount}
    else:
        size, told = "?", words["unknown"]
    states = [state for state, on in (("hidden", banner.hidden), ("pinned", banner.pinned)) if on]
    facts = [banner.name, livery.name or words["neutral"], told, *(words[s] for s in states)]
    army = f' data-army="{svg.escape(banner.key)}"' if banner.key else ""
    squeeze = ' textLength="28" lengthAdjust="spacingAndGlyphs"' if len(size) > 4 else ""
    badges = "".join(f'<use href="#map-{state}"/>' for state in states)
    return (
        f'<g class="map-banner{" map-own" if banner.own else ""}"{army}{slot}>'
        f'<title>{svg.escape(", ".join(filter(None, facts)))}</title><use href="#{look}"/>'
        f'<text y="-9.5"{squeeze}>{size}</text>{badges}</g>'
    )


@cache
def _badges() -> str:
    return (
        f'<g id="map-hidden" transform="translate(-12 -41)scale(.8)">{svg.badge("hidden")}</g>'
        f'<g id="map-pinned" transform="translate(12 -41)scale(.8)">{svg.badge("lock")}</g>'
    )


@lru_cache(256)
def _cloth(livery: Livery) -> str:
    colour, emblem = heraldry.safe_colour(livery.colour), heraldry.safe_emblem(livery.emblem)
    return (
        f'<path d="{_CLOTH}" transform="translate(2 2.5)" fill-opacity=".3"/>'
        f'<path d="{_CLOTH}" fill="{colour}" stroke="{INK}" stroke-width="1.2"/>'
        f'<path d="M-15.4-20.5h30.8v13h-30.8z" fill="{svg.PAPER}"/>'
        f'<path d="M-17-42h34" stroke="{INK}" stroke-width="3.6"/>'
        '<path d="M-17-42h34" stroke="#e3b94f" stroke-width="1.6"/>'
        f"{heraldry.icon(emblem, heraldry.ink_on(colour), 'translate(-8.6 -39)scale(.72)')}"
    )


def _seal(kind: MarkerKind, words: dict[str, str]) -> str:
    name, colour = _SEALS[kind]
    return (
        f'<title>{svg.escape(words[kind])}</title><path d="{_BURST}z" fill="{colour}" '
        f'stroke="{svg.PAPER}" stroke-width="3" paint-order="stroke"/>'
        f"{heraldry.icon(name, heraldry.WHITE, 'translate(-9.6 -31.6)scale(.8)')}"
    )
