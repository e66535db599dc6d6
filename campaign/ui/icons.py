"""The vendored lucide icons, as inline SVG."""

import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

FOLDER = "vendor/lucide/icons"


@cache
def shapes(name: str) -> SafeString:
    """An icon's strokes on a 24 by 24 grid, for use inside another drawing."""
    path = finders.find(f"{FOLDER}/{name}.svg") if re.fullmatch(r"[a-z0-9-]+", name) else None
    if not path:
        raise LookupError(f"No icon {name!r}: copy it from lucide-static to static/{FOLDER}.")
    inside = re.sub(r"(?s)^.*?<svg[^>]*>|</svg>", "", Path(path).read_text(encoding="utf-8"))
    return mark_safe(" ".join(inside.split()))


@cache
def icon(name: str, classes: str = "") -> SafeString:
    return format_html(
        '<svg class="{}" viewBox="0 0 24 24" aria-hidden="true">{}</svg>',
        f"icon {classes}".strip(),
        shapes(name),
    )
