"""How a side looks: a colour, an emblem, and a pattern that tells it apart without colour.

The drawings in heraldry.json are Lucide's (licence in static/vendor/lucide/).
"""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from django.db import models
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext_lazy


class Emblem(models.TextChoices):
    CROWN = "crown", pgettext_lazy("emblem", "Crown")
    AXE = "axe", pgettext_lazy("emblem", "Axe")
    LEAF = "leaf", pgettext_lazy("emblem", "Leaf")
    SKULL = "skull", pgettext_lazy("emblem", "Skull")
    SUN = "sun", pgettext_lazy("emblem", "Sun")
    ANCHOR = "anchor", pgettext_lazy("emblem", "Anchor")
    FLAME = "flame", pgettext_lazy("emblem", "Flame")
    MOON = "moon", pgettext_lazy("emblem", "Moon")
    STAR = "star", pgettext_lazy("emblem", "Star")
    PAW = "paw", pgettext_lazy("emblem", "Paw")
    BOLT = "bolt", pgettext_lazy("emblem", "Lightning")
    TOWER = "tower", pgettext_lazy("emblem", "Tower")
    FISH = "fish", pgettext_lazy("emblem", "Fish")
    BIRD = "bird", pgettext_lazy("emblem", "Bird")
    GEM = "gem", pgettext_lazy("emblem", "Gem")
    KEY = "key", pgettext_lazy("emblem", "Key")
    HAMMER = "hammer", pgettext_lazy("emblem", "Hammer")
    MOUNTAIN = "mountain", pgettext_lazy("emblem", "Mountain")
    SNOWFLAKE = "snowflake", pgettext_lazy("emblem", "Snowflake")
    FEATHER = "feather", pgettext_lazy("emblem", "Feather")
    BELL = "bell", pgettext_lazy("emblem", "Bell")
    HEART = "heart", pgettext_lazy("emblem", "Heart")
    WHEAT = "wheat", pgettext_lazy("emblem", "Wheat")
    DROPLET = "droplet", pgettext_lazy("emblem", "Drop")


EMBLEMS: tuple[str, ...] = tuple(Emblem.values)
# The n-th colour suits the n-th emblem.
COLOURS = (
    "#2456b3",
    "#c0302b",
    "#23864a",
    "#6b3294",
    "#e8b117",
    "#12a0ad",
    "#e8701a",
    "#2b2f3a",
    "#dc5a9e",
    "#7a4a25",
    "#9cbf2e",
    "#8fb8e8",
    "#0b5563",
    "#f4a6a0",
    "#b01c8c",
    "#6e7012",
    "#5d7185",
    "#7be0b8",
    "#a9b4bd",
    "#b99af0",
    "#6e1026",
    "#16205e",
    "#39c94f",
    "#c99a66",
)
NEUTRAL_COLOUR = "#857c6e"
NEUTRAL_EMBLEM = "tent"
INK = "#2a2118"
WHITE = "#ffffff"

# Strokes that tile a square of PATTERN_SIZE.
PATTERN_SIZE = 12
PATTERNS: dict[str, str] = {
    Emblem.CROWN: "M0 6h12",
    Emblem.AXE: "M6 0v12",
    Emblem.LEAF: "M-1 7l8-8M5 13l8-8",
    Emblem.SKULL: "M0 0l12 12M12 0L0 12",
    Emblem.SUN: "M3 2.5a.5.5 0 1 0 .01 0M9 8.5a.5.5 0 1 0 .01 0",
    Emblem.ANCHOR: "M0 6q3-4 6 0t6 0",
    Emblem.FLAME: "M3 8l3-4 3 4",
    Emblem.MOON: "M6 3a3 3 0 1 0 .01 0",
    Emblem.STAR: "M6 3v6M3 6h6",
    Emblem.PAW: "M-1 5l8 8M5-1l8 8",
    Emblem.BOLT: "M3 0l6 6-6 6",
    Emblem.TOWER: "M0 6h12M6 0v12",
    Emblem.FISH: "M0 3h12M0 9h12",
    Emblem.BIRD: "M3 0v12M9 0v12",
    Emblem.GEM: "M6 2l4 4-4 4-4-4z",
    Emblem.KEY: "M3.5 3.5h5v5h-5z",
    Emblem.HAMMER: "M0 3h12M0 9h12M3 3v6M9 0v3M9 9v3",
    Emblem.MOUNTAIN: "M6 3l3.5 6h-7z",
    Emblem.SNOWFLAKE: "M4 4l4 4M8 4L4 8",
    Emblem.FEATHER: "M6 0q-4 3 0 6t0 6",
    Emblem.BELL: "M0 4a6 6 0 0 0 12 0",
    Emblem.HEART: "M0 9l6-6 6 6",
    Emblem.WHEAT: "M3 1v4M9 7v4",
    Emblem.DROPLET: "M3 3h6M6 3v6",
    NEUTRAL_EMBLEM: "M4 6h4",
}

SHIELD_PATH = "M2 3.5Q16-.5 30 3.5V18C30 27 23 32.5 16 35 9 32.5 2 27 2 18Z"

_ICONS: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
_HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
# Above this luminance ink has more contrast than white.
_LIGHT = 0.22


class Arms(Protocol):
    """A side, or its look on a map."""

    @property
    def colour(self) -> str: ...
    @property
    def emblem(self) -> str: ...


def safe_colour(colour: str) -> str:
    """The colour if it is `#rrggbb`, else the neutrals'. Either is safe in markup."""
    return colour.lower() if _HEX_COLOUR.fullmatch(colour) else NEUTRAL_COLOUR


def safe_emblem(emblem: str) -> str:
    return str(emblem) if emblem in PATTERNS else NEUTRAL_EMBLEM


def luminance(colour: str) -> float:
    """Relative luminance, as WCAG defines it."""
    channels = (byte / 255 for byte in bytes.fromhex(safe_colour(colour)[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(colour: str) -> str:
    """White or dark, whichever reads better on this colour."""
    return INK if luminance(colour) > _LIGHT else WHITE


def icon(name: str, ink: str, transform: str = "") -> str:
    """An emblem, or one of the map's marks in heraldry.json, as strokes in a square of 24."""
    placed = f' transform="{transform}"' if transform else ""
    return (
        f'<g{placed} fill="none" stroke="{ink}" stroke-width="2.2" stroke-linecap="round" '
        f'stroke-linejoin="round">{_ICONS[name]}</g>'
    )


def shield(colour: str, emblem: str) -> str:
    """A side's shield, 32 by 36, for use inside a larger drawing."""
    charge = icon(safe_emblem(emblem), ink_on(colour), "translate(6.4 6.6)scale(.8)")
    return (
        f'<path d="{SHIELD_PATH}" fill="{safe_colour(colour)}" stroke="{INK}" '
        f'stroke-width="1.5" stroke-linejoin="round"/>{charge}'
    )


@lru_cache(256)
def shield_svg(colour: str, emblem: str) -> SafeString:
    """A shield as tall as a line of text. It is decoration: put the side's name beside it."""
    return mark_safe(
        '<svg class="shield" viewBox="0 0 32 36" width="1.2em" height="1.35em" aria-hidden="true">'
        f"{shield(colour, emblem)}</svg>"
    )
