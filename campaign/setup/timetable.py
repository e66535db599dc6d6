"""A schedule in words, and the deadlines that it would give."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from babel.units import format_unit
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.zones import city
from campaign.core import schedule
from campaign.core.models import Campaign

TURNS_SHOWN = 4
_UNITS = {24 * 60: "duration-day", 60: "duration-hour", 1: "duration-minute"}


def coming(
    campaign: Campaign, now: datetime, holidays: Sequence[schedule.Days] | None = None
) -> Iterator[tuple[datetime, datetime]]:
    """Each turn's two deadlines, if a turn opened now and every phase ran its full time."""
    for _turn in range(TURNS_SHOWN):
        orders = schedule.orders_deadline(campaign, now, holidays)
        battles = orders and schedule.battles_deadline(campaign, orders, holidays)
        if not (orders and battles):
            return
        yield orders, battles
        now = battles


def in_words(campaign: Campaign) -> list[tuple[str, str]]:
    if campaign.schedule == Campaign.Schedule.WEEKLY:
        orders = f"{campaign.get_orders_weekday_display()}, {campaign.orders_time:%H:%M}"
        battles = f"{campaign.get_battles_weekday_display()}, {campaign.battles_time:%H:%M}"
        zone = city(campaign.time_zone, translation.get_language())
        return [
            (_("Orders close"), orders),
            (_("Battle reports are due"), battles),
            (_("The club's time zone"), zone),
        ]
    if campaign.schedule == Campaign.Schedule.INTERVAL:
        return [
            (_("Time for orders"), _span(campaign.orders_minutes)),
            (_("Time for battles"), _span(campaign.battles_minutes)),
        ]
    return [(_("Deadlines"), campaign.get_schedule_display())]


def whole_units(minutes: int) -> tuple[int, int]:
    """The span as a number of days, hours or minutes, and that unit's length in minutes."""
    unit = next(unit for unit in _UNITS if not minutes % unit)
    return minutes // unit, unit


def _span(minutes: int) -> str:
    amount, unit = whole_units(minutes)
    return format_unit(amount, _UNITS[unit], locale=translation.get_language())
