from typing import NamedTuple

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.core import audit, heraldry, registry
from campaign.core.models import Membership
from campaign.core.registry import Panel
from campaign.ui.templatetags.ui import Tab

register = template.Library()
register.filter("told", audit.told)


@register.simple_tag(takes_context=True)
def panel(context: template.Context, piece: Panel) -> SafeString:
    return render_to_string(piece.template, dict(piece.context), context["request"])


@register.simple_tag
def shield(side: heraldry.Arms | None) -> SafeString:
    """A side's shield, or with None the neutrals'."""
    if side is None:
        return heraldry.shield_svg(heraldry.NEUTRAL_COLOUR, heraldry.NEUTRAL_EMBLEM)
    return heraldry.shield_svg(side.colour, side.emblem)


class Navigation(NamedTuple):
    places: list[Tab]
    # The pages of the place that the reader is in, if it has several.
    pages: list[Tab]


@register.simple_tag
def navigation(request: HttpRequest, seat: Membership) -> Navigation:
    links = registry.links_of(registry.links, seat)
    within = [link for link in links if request.path.startswith(link.url)]
    current = max(within, key=lambda link: len(link.url), default=None)
    places: dict[object, list[Tab]] = {}
    for link in links:
        tab = Tab(link.url, link.icon, link.label, link.count, link is current)
        places.setdefault(link.group or link.url, []).append(tab)
    here = places[current.group or current.url] if current else []
    return Navigation(
        [tabs[0]._replace(current=tabs is here) for tabs in places.values()],
        here if len(here) > 1 else [],
    )
