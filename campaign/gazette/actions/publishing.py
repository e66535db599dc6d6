"""Bringing an issue out. Its news is read from the records, and its map is drawn on demand."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Min

from campaign.core.models import Campaign, Turn
from campaign.core.rulesets import ruleset_of
from campaign.gazette import issues, posts
from campaign.gazette.models import Issue

# A campaign without turns has an issue on Monday morning, if the week gave it any news.
PRESS_TIME = time(9)


def bring_out_what_is_due(campaign: Campaign, now: datetime) -> datetime | None:
    """Under the lock. Says when to look again."""
    if campaign.is_in_setup or campaign.archived_at:
        return None
    posts.post_results(campaign, now)
    if campaign.turn is None:
        return _bring_out_the_week(campaign, now)
    number = campaign.turn.number - (not campaign.has_ended)
    awaited = Turn.objects.standing().filter(campaign=campaign, number=number, issue__out_at=None)
    if turn := awaited.first():
        issue = Issue.objects.filter(turn=turn).first() or Issue(turn=turn, number=number)
        _bring_out(campaign, issue, now)
    return None


def _bring_out_the_week(campaign: Campaign, now: datetime) -> datetime | None:
    out = issues.issues_of(campaign)
    if campaign.has_ended:
        if not campaign.issues.filter(number=out[-1].number).exclude(out_at=None).exists():
            _bring_out(campaign, out[-1], now)
        return None
    issue = issues.upcoming(campaign, out)
    assert issue is not None
    fresh = campaign.battles.counted().filter(issues.battles_after(issue))
    news = [fresh.aggregate(first=Min("settled_at"))["first"], issue.begun_at if issue.pk else None]
    if not any(news):
        return None
    due = _monday_after(min(filter(None, news)), ZoneInfo(campaign.time_zone))
    if now < due:
        return due
    issue.snapshot = ruleset_of(campaign).snapshot(campaign)
    _bring_out(campaign, issue, now)
    return None


def _monday_after(moment: datetime, zone: ZoneInfo) -> datetime:
    day = moment.astimezone(zone).date()
    monday = datetime.combine(day - timedelta(days=day.weekday()), PRESS_TIME, zone)
    return monday if monday > moment else monday + timedelta(weeks=1)


def _bring_out(campaign: Campaign, issue: Issue, now: datetime) -> None:
    issue.campaign, issue.out_at = campaign, now
    issue.save()
    posts.post_issue(issue)
