"""Noticing that no master has come for a long time."""

from datetime import datetime, timedelta

from campaign.core.models import Campaign
from campaign.people import news


def last_seen_master(campaign: Campaign) -> datetime:
    signs = (master.last_sign for master in campaign.seats.masters())
    return max(signs, default=campaign.created_at)


def abandoned_at(campaign: Campaign) -> datetime | None:
    """When the campaign counts as left by its masters, unless one of them comes first."""
    if campaign.masters_away_days is None or campaign.archived_at or not campaign.is_under_way:
        return None
    return last_seen_master(campaign) + timedelta(days=campaign.masters_away_days)


def is_abandoned(campaign: Campaign, now: datetime) -> bool:
    moment = abandoned_at(campaign)
    return moment is not None and moment <= now


def watch_masters(campaign: Campaign, now: datetime) -> datetime | None:
    """Under the lock: tell of an absence once, and say when to look again."""
    moment = abandoned_at(campaign)
    if moment is None or moment > now:
        return moment
    news.tell_abandoned(campaign, last_seen_master(campaign))
    return now + timedelta(days=1)  # A master may come back for a day and leave again.
