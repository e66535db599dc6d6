from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.invasions.road.scenery import definitions

register = template.Library()


@register.simple_tag(takes_context=True)
def invasion_looks(context: template.Context) -> SafeString:
    """The style sheet and the glyphs, once a page. Panels need them on other apps' pages too."""
    request = vars(context["request"])
    if request.get("has_invasion_looks"):
        return mark_safe("")
    request["has_invasion_looks"] = True
    return format_html(
        '<link rel="stylesheet" href="{}">{}',
        static("invasions/invasions.css"),
        mark_safe(definitions()),
    )
