from django.template.loader import render_to_string
from django.utils.safestring import SafeString


def with_limits(help: str, limits: str) -> SafeString:
    """An upload's help text, with its quotas in a fold: few people ever meet them."""
    return render_to_string("ui/_limits.html", {"help": help, "limits": limits})
