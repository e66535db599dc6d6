"""When a phase that begins now will end."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.core.models import Campaign, Turn
from campaign.core.refusals import Refusal

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
_PHASES = (Turn.Phase.ORDERS, Turn.Phase.BATTLES)
# A weekly deadline nearer than this waits for the week after: nobody could meet it.
SHORTEST_NOTICE = timedelta(hours=12)
# A pause shorter than this leaves a weekly deadline where it is, rather than cost a week.
SHORT_PAUSE = DAY

# A holiday's first and last days. A preview passes these in place of the stored ones.
Days = tuple[date, date]
Holidays = Sequence[Days] | None


def orders_deadline(
    campaign: Campaign, now: datetime, holidays: Holidays = None, *, is_early: bool = False
) -> datetime | None:
    """`is_early` says that the phase before has ended ahead of its deadline."""
    return _deadline(campaign, Turn.Phase.ORDERS, now, holidays, is_early)


def battles_deadline(
    campaign: Campaign, now: datetime, holidays: Holidays = None, *, is_early: bool = False
) -> datetime | None:
    return _deadline(campaign, Turn.Phase.BATTLES, now, holidays, is_early)


def weekly_length(campaign: Campaign, phase: str) -> timedelta:
    """The time between the other phase's day and hour and this one's."""
    orders, battles = (
        datetime.combine(date.min + timedelta(days=weekday), at)
        for weekday, at in (_hour_of(campaign, each) for each in _PHASES)
    )
    return (orders - battles if phase == Turn.Phase.ORDERS else battles - orders) % WEEK


def takes_two_weeks(campaign: Campaign) -> bool:
    """Whether the two deadlines are so close that one of them always waits a week."""
    shortest = min(weekly_length(campaign, phase) for phase in _PHASES)
    return campaign.schedule == Campaign.Schedule.WEEKLY and shortest <= SHORTEST_NOTICE


def after_pause(campaign: Campaign, deadline: datetime, now: datetime) -> datetime:
    """Where a deadline falls if the paused campaign is resumed now."""
    assert campaign.paused_at is not None
    length, turn = now - campaign.paused_at, campaign.turn
    if campaign.schedule != Campaign.Schedule.WEEKLY or turn is None:
        return deadline_after(campaign, deadline, length)
    zone, (weekday, at) = ZoneInfo(campaign.time_zone), _hour_of(campaign, turn.phase)
    notice = min(deadline - campaign.paused_at, SHORTEST_NOTICE)
    if length < SHORT_PAUSE and deadline >= now + notice:
        return deadline
    earliest = max(deadline + length - SHORT_PAUSE, now + max(notice, timedelta()))
    if deadline == turn.deadline:
        return _first_off_holiday(campaign, _every(WEEK, earliest, zone, at, weekday), None)
    return _first_off_holiday(campaign, _every(DAY, deadline + length, zone, at), None)


def _hour_of(campaign: Campaign, phase: str) -> tuple[int, time]:
    if phase == Turn.Phase.ORDERS:
        return campaign.orders_weekday, campaign.orders_time
    return campaign.battles_weekday, campaign.battles_time


def _deadline(
    campaign: Campaign, phase: str, now: datetime, holidays: Holidays, is_early: bool
) -> datetime | None:
    zone = ZoneInfo(campaign.time_zone)
    match campaign.schedule:
        case Campaign.Schedule.WEEKLY:
            earliest = now.astimezone(UTC) + SHORTEST_NOTICE
            if is_early:  # Being prompt must not shorten the time that the club gives a phase.
                earliest = max(earliest, now.astimezone(zone) + weekly_length(campaign, phase))
            weekday, at = _hour_of(campaign, phase)
            moments = _every(WEEK, earliest, zone, at, weekday)
        case Campaign.Schedule.INTERVAL:
            is_orders = phase == Turn.Phase.ORDERS
            minutes = campaign.orders_minutes if is_orders else campaign.battles_minutes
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


def _every(
    step: timedelta, earliest: datetime, zone: ZoneInfo, at: time, weekday: int | None = None
) -> Iterator[datetime]:
    # Counted in days of the club's calendar, so that 21:00 stays 21:00 when the clocks change.
    first = earliest.astimezone(zone).date()
    if weekday is not None:
        first += timedelta(days=(weekday - first.weekday()) % 7)
    for steps in count():
        moment = datetime.combine(first + steps * step, at, zone).astimezone(UTC)
        if moment >= earliest:
            yield moment


def require_future(deadline: datetime) -> None:
    if deadline <= timezone.now():
        raise Refusal(_("The new deadline must be in the future."))
