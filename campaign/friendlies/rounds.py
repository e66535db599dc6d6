"""Friendlies are offered once a round: a turn, or a calendar week where there are no turns."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from campaign.core import schedule
from campaign.core.models import Campaign

# A week's offers go out on Monday, at an hour when a phone may ring.
_WEEK_BEGINS = timedelta(hours=9)


def round_of(campaign: Campaign, now: datetime) -> str:
    return campaign.turn.key if campaign.turn else f"{week_began(campaign, now):%Y-%m-%d}"


def week_began(campaign: Campaign, now: datetime) -> datetime:
    zone = ZoneInfo(campaign.time_zone)
    day = (now.astimezone(zone) - _WEEK_BEGINS).date()
    return datetime.combine(day - timedelta(days=day.weekday()), time(), zone) + _WEEK_BEGINS


def a_week_on(campaign: Campaign, now: datetime) -> datetime:
    """How long a proposal waits for its answer, and an agreed game for its report."""
    return schedule.deadline_after(campaign, now, schedule.WEEK)
