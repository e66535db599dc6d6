"""Tags for the list of steps and for Back and Next, which show only before the start."""

from typing import Any

from django import template
from django.forms import BoundField
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.core import heraldry
from campaign.core.models import Campaign
from campaign.setup import starting_points, wizards
from campaign.setup.demo import install

register = template.Library()


def _frame(context: template.Context, route: str) -> dict[str, Any]:
    request = context["request"]
    campaign = request.seat.campaign
    steps = wizards.wizard_of(campaign).steps if campaign.is_in_setup else ()
    routes = [step.route for step in steps]
    here = routes.index(route) if route in routes else -1
    links = [
        {"step": step, "url": campaign.url(step.route), "done": n < here, "current": n == here}
        for n, step in enumerate(steps)
    ]
    return {
        "links": links,
        "previous": links[here - 1] if here > 0 else None,
        "next": links[here + 1] if 0 <= here < len(links) - 1 else None,
    }


@register.inclusion_tag("setup/_steps.html", takes_context=True)
def wizard_steps(context: template.Context, route: str) -> dict[str, Any]:
    return _frame(context, route)


@register.inclusion_tag("setup/_buttons.html", takes_context=True)
def wizard_buttons(context: template.Context, route: str, saves: bool = False) -> dict[str, Any]:
    """Back and Next. With `saves`, Next submits the form around it."""
    return _frame(context, route) | {"saves": saves}


@register.inclusion_tag("setup/_starting_points.html")
def starting_point_cards(field: BoundField | None = None) -> dict[str, Any]:
    """A card for each starting point. Given a field, they are its radio buttons."""
    return {"starts": starting_points.by_key().values(), "field": field}


@register.simple_tag
def demo_campaign() -> Campaign | None:
    """The demo in the reader's language, or else in any. Most sites have none."""
    demos = {code: war for code, war in install.installed().items() if war.archived_at is None}
    return demos.get(get_language()[:2]) or next(iter(demos.values()), None)


@register.filter
def variant_name(campaign: Campaign) -> str:
    """What to call a campaign whose rules are far from its rule system's original, if they are."""
    key = wizards.wizard_of(campaign).named_after
    return key and starting_points.by_key()[key].name


@register.simple_tag
def emblem_on(colour: str, emblem: str) -> SafeString:
    return heraldry.shield_svg(colour, emblem)
