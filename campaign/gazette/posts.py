"""What the club's groups get of the gazette. They are outsiders, whoever is in them."""

from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.battles.models import Battle
from campaign.core.models import Campaign
from campaign.gazette import editions, issues
from campaign.gazette.models import Issue
from campaign.gazette.pictures import png_of, poster_of
from campaign.gazette.readers import Reader
from campaign.gazette.tellings import telling_of
from campaign.notifications.actions import Message, Picture, announce
from campaign.notifications.actions.announcing import causes_of, groups_of
from campaign.notifications.topics import GroupTopic

PAINTER = "gazette"
# Pictures are painted one at a time, and a worker can wait for that longer than a page can.
WAIT_SECONDS = 25
FRESH_FOR = timedelta(days=1)
RESULT, STRUCK_OUT = "result", "struck"


class Posted(NamedTuple):
    """How many posts a battle has had, and the outcome in the last that was not dropped."""

    posts: int = 0
    outcome: str = ""


def post_issue(issue: Issue) -> None:
    campaign = issue.campaign
    reader = Reader(campaign, is_outside=True)

    def compose() -> Message:
        told = issues.numbered(campaign, issue.number)
        assert told is not None
        heading, lines = editions.bulletin_of(reader, told)
        url = editions.path_for_outsiders(campaign, "issue", issue.number)
        return Message(subject=heading, lines=tuple(lines), url=url, action=_("Open the gazette"))

    if groups_of(campaign, GroupTopic.GAZETTE):
        picture = Picture(PAINTER, str(issue.number)) if reader.has_map else None
        announce(campaign, GroupTopic.GAZETTE, f"issue:{issue.pk}", compose, picture)


def paint(campaign: Campaign, number: str) -> bytes | None:
    """The map as the public may see it when the post is sent."""
    issue = issues.numbered(campaign, int(number))
    if issue is None or issue.out_at is None:
        return None
    drawing = poster_of(Reader(campaign, is_outside=True), issue)
    return png_of(drawing, WAIT_SECONDS) if drawing else None


def post_results(campaign: Campaign, now: datetime) -> None:
    """Invasions' battles and friendlies belong to no turn, so they need not wait for an issue.

    A group that was told one is also told when it is corrected or struck out.
    """
    groups = groups_of(campaign, GroupTopic.RESULTS)
    if not groups:
        return
    reader, posted = Reader(campaign, is_outside=True), _posted(campaign)

    def post(battle: Battle, outcome: str) -> None:
        count, last = posted.get(battle.key, Posted())
        if last != outcome:
            compose = partial(_result, reader, battle, last not in ("", STRUCK_OUT))
            cause = f"{RESULT}:{battle.key}:{count}:{outcome}"
            announce(campaign, GroupTopic.RESULTS, cause, compose)

    # What is struck out comes first: the game that replaces it may be settled already.
    standing = [key for key, each in posted.items() if each.outcome not in ("", STRUCK_OUT)]
    if standing and not reader.is_shut_out:
        struck = campaign.battles.filter(key__in=standing, status=Battle.Status.CANCELLED)
        for battle in struck.order_by("pk").with_parties():
            post(battle, STRUCK_OUT)
    since = max(now - FRESH_FOR, min(group.created_at for group in groups))
    fresh = reader.battles().filter(turn=None, settled_at__gte=since).order_by("settled_at", "pk")
    for battle in fresh.with_parties():
        post(battle, "-".join([battle.result, *(party.outcome for party in battle.parties.all())]))


def _posted(campaign: Campaign) -> dict[str, Posted]:
    """By the battle's key."""
    posted: dict[str, Posted] = {}
    for cause, is_heard in causes_of(campaign, GroupTopic.RESULTS).items():
        kind, key, *rest = cause.split(":")
        if kind == RESULT:
            count, last = posted.get(key, Posted())
            posted[key] = Posted(count + 1, rest[-1] if is_heard else last)
    return posted


def _result(reader: Reader, battle: Battle, is_correction: bool) -> Message:
    telling, campaign = telling_of(reader, battle, ()), reader.campaign
    if battle.status == Battle.Status.CANCELLED:
        between = " – ".join(each.name for each in telling.combatants)
        subject = _("A result no longer stands: %(sides)s") % {"sides": between}
    elif is_correction:
        subject = _("A corrected result: %(result)s") % {"result": telling.sentence}
    else:
        subject = telling.sentence
    return Message(
        subject=subject,
        lines=tuple(filter(None, [telling.title, telling.line_up])),
        url=editions.path_for_outsiders(campaign, "front"),
        action=_("Open the gazette"),
    )
