from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html, linebreaks
from django.utils.safestring import SafeString, mark_safe

from campaign.ui import icons, markdown, modules
from campaign.ui.times import when_text

register = template.Library()
register.simple_tag(icons.icon)
register.simple_tag(modules.module)
register.filter(when_text)
register.filter("markdown", markdown.to_html)

BOTTOM_BAR_SLOTS = 5


@register.simple_tag
def when(moment: datetime | None) -> str:
    if not moment:
        return ""
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), when_text(moment))


@register.filter
def paragraphs(text: str | None) -> SafeString:
    """What a user typed, as paragraphs. It is escaped even where autoescape is off."""
    return mark_safe(linebreaks(text.strip(), autoescape=True) if text else "")


class Tab(NamedTuple):
    url: str
    icon: str
    label: str
    waiting: int = 0
    current: bool = False


@register.inclusion_tag("ui/_tabbar.html")
def tabbar(links: Sequence[Tab]) -> dict[str, Any]:
    """A campaign's navigation."""
    fit = len(links) if len(links) <= BOTTOM_BAR_SLOTS else BOTTOM_BAR_SLOTS - 1
    more = links[fit:]
    return {
        "first": links[:fit],
        "more": more,
        "more_count": sum(link.waiting for link in more),
        "more_is_current": any(link.current for link in more),
    }
