"""Which issues a campaign has, and which battles each one covers."""

from django.db.models import Q

from campaign.battles.models import Battle
from campaign.core.models import Campaign, Turn
from campaign.core.rulesets import ruleset_of
from campaign.gazette.models import Issue


def issues_of(campaign: Campaign) -> list[Issue]:
    """Those that are out, the oldest first. One that no row holds yet is made up, unsaved."""
    issues = _of_turns(campaign) if campaign.turn_id else _of_weeks(campaign)
    since = None
    for issue in issues:
        issue.campaign, issue.since, since = campaign, since, issue.out_at
    return issues


def _of_turns(campaign: Campaign) -> list[Issue]:
    """A turn that has closed has an issue, and so has the one in which the campaign was ended."""
    turns = campaign.turns.standing().select_related("issue")
    issues = []
    for turn in turns if campaign.has_ended else turns.filter(phase=Turn.Phase.CLOSED):
        turn.campaign = campaign
        issue = getattr(turn, "issue", None) or Issue(turn=turn, number=turn.number)
        issue.out_at = turn.closed_at or campaign.ended_at
        issues.append(issue)
    return issues


def _of_weeks(campaign: Campaign) -> list[Issue]:
    issues = list(campaign.issues.exclude(out_at=None))
    end = campaign.ended_at
    if end and not any(issue.out_at and issue.out_at >= end for issue in issues):
        last = _upcoming_week(campaign, issues)
        last.out_at, last.snapshot = end, ruleset_of(campaign).snapshot(campaign)
        issues.append(last)
    return issues


def _upcoming_week(campaign: Campaign, issues: list[Issue]) -> Issue:
    number = issues[-1].number + 1 if issues else 1
    return campaign.issues.filter(number=number).first() or Issue(number=number)


def upcoming(campaign: Campaign, issues: list[Issue]) -> Issue | None:
    """The issue that will follow these, while the campaign is under way."""
    if not campaign.is_under_way:
        return None
    if turn := campaign.turn:
        issue = Issue.objects.filter(turn=turn).first() or Issue(turn=turn, number=turn.number)
    else:
        issue = _upcoming_week(campaign, issues)
    issue.campaign, issue.since = campaign, issues[-1].out_at if issues else None
    return issue


def numbered(campaign: Campaign, number: int) -> Issue | None:
    """An issue that is out, or the next."""
    issues = issues_of(campaign)
    found = [*issues, upcoming(campaign, issues)]
    return next((issue for issue in found if issue and issue.number == number), None)


def battles_up_to(issue: Issue) -> Q:
    """The battles of this issue and the earlier ones. Those of no turn go by their time."""
    by_time = Q(turn=None, settled_at__lte=issue.out_at) if issue.out_at else Q(turn=None)
    return by_time | Q(turn__number__lte=issue.number)


def battles_after(issue: Issue) -> Q:
    """The battles of this issue and the later ones."""
    by_time = Q(turn=None, settled_at__gt=issue.since) if issue.since else Q(turn=None)
    return by_time | Q(turn__number__gte=issue.number)


def covers(issue: Issue, battle: Battle) -> bool:
    if battle.turn_id or battle.settled_at is None:
        return battle.turn_id == issue.turn_id
    is_new = issue.since is None or issue.since < battle.settled_at
    return is_new and (issue.out_at is None or battle.settled_at <= issue.out_at)
