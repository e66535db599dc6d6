"""When a phase that begins now will end."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.core.refusals import Refusal

# A weekly deadline nearer than this waits for the week after: nobody could meet it.
SHORTEST_NOTICE = timedelta(hours=12)

# A holiday's first and last days. A preview passes these in place of the stored ones.
Days = tuple[date, date]
Holidays = Sequence[Days] | None


def orders_deadline(
    campaign: Campaign, now: datetime, holidays: Holidays = None
) -> datetime | None:
    phase = campaign.orders_weekday, campaign.orders_time, campaign.orders_minutes
    return _deadline(campaign, now, *phase, holidays)


def battles_deadline(
    campaign: Campaign, now: datetime, holidays: Holidays = None
) -> datetime | None:
    phase = campaign.battles_weekday, campaign.battles_time, campaign.battles_minutes
    return _deadline(campaign, now, *phase, holidays)


def _deadline(
    campaign: Campaign, now: datetime, weekday: int, at: time, minutes: int, holidays: Holidays
) -> datetime | None:
    zone = ZoneInfo(campaign.time_zone)
    match campaign.schedule:
        case Campaign.Schedule.WEEKLY:
            moments = _weekly(now.astimezone(UTC) + SHORTEST_NOTICE, zone, weekday, at)
        case Campaign.Schedule.INTERVAL:
            return deadline_after(campaign, now, timedelta(minutes=minutes), holidays)
        case _:
            return None
    return _first_off_holiday(campaign, moments, holidays)


def deadline_after(
    campaign: Campaign, now: datetime, length: timedelta, holidays: Holidays = None
) -> datetime:
    first = now.astimezone(UTC) + length
    return _first_off_holiday(
        campaign, (first + timedelta(days=days) for days in count()), holidays
    )


def _first_off_holiday(
    campaign: Campaign, moments: Iterator[datetime], holidays: Holidays
) -> datetime:
    zone = ZoneInfo(campaign.time_zone)
    if holidays is None:
        holidays = list(campaign.holidays.values_list("first_day", "last_day"))
    return next(
        moment
        for moment in moments
        if not any(start <= moment.astimezone(zone).date() <= end for start, end in holidays)
    )


def _weekly(earliest: datetime, zone: ZoneInfo, weekday: int, at: time) -> Iterator[datetime]:
    # Counted in days of the club's calendar, so that 21:00 stays 21:00 when the clocks change.
    today = earliest.astimezone(zone).date()
    first = today + timedelta(days=(weekday - today.weekday()) % 7)
    for weeks in count():
        moment = datetime.combine(first + timedelta(weeks=weeks), at, zone).astimezone(UTC)
        if moment >= earliest:
            yield moment


def require_future(deadline: datetime) -> None:
    if deadline <= timezone.now():
        raise Refusal(_("The new deadline must be in the future."))
