from datetime import datetime

from babel.dates import format_datetime
from django.utils import timezone, translation


def when_text(moment: datetime) -> str:
    """A moment in the active zone and language: "Fri, 6 Mar, 18:00 MSK", with any other year."""
    local = timezone.localtime(moment)
    day = "EEE, d MMM" if local.year == timezone.localtime().year else "EEE, d MMM y"
    locale = translation.to_locale(translation.get_language() or "en")
    return f"{format_datetime(local, f'{day}, HH:mm', locale=locale)} {_zone_name(local)}"


def _zone_name(local: datetime) -> str:
    # Many zones have no letters, only an offset such as "+04".
    name = local.tzname() or ""
    return name if name.isalpha() else f"UTC{name}"
