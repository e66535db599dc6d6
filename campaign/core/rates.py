"""How often one person may do what is costly for the site."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core.refusals import Refusal

UPLOADS_AN_HOUR = 30
HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Room:
    """What is left of a limit, and when it next grows."""

    left: int
    grows_at: datetime


def room(made: QuerySet[Any], time_field: str, most: int, period: timedelta) -> Room:
    """What is left of a limit on an act that leaves a row. `made` holds the person's own rows."""
    now = timezone.now()
    recent = made.filter(**{f"{time_field}__gt": now - period}).order_by(f"-{time_field}")
    times = list(recent.values_list(time_field, flat=True)[:most])
    return Room(most - len(times), times[-1] + period if times else now)


def count_upload(user_id: int | None) -> None:
    """Count an upload of any kind against its sender's hour. Call it outside a transaction."""
    counter = f"uploads.{user_id}"
    try:
        count = cache.incr(counter)
    except ValueError:
        cache.set(counter, count := 1, timeout=HOUR.total_seconds())
    if count > UPLOADS_AN_HOUR:
        text = _("You may upload %(rate)s files an hour. Try again later.")
        raise Refusal(text % {"rate": UPLOADS_AN_HOUR})
