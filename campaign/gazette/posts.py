"""What the club's groups get of the gazette. They are outsiders, whoever is in them."""

from datetime import datetime, timedelta
from functools import partial

from django.utils.translation import gettext as _

from campaign.battles.models import Battle
from campaign.core.models import Campaign
from campaign.gazette import editions, issues
from campaign.gazette.models import Issue
from campaign.gazette.pictures import png_of, poster_of
from campaign.gazette.readers import Reader
from campaign.gazette.tellings import telling_of
from campaign.notifications.actions import Message, Picture, announce
from campaign.notifications.actions.announcing import groups_of
from campaign.notifications.topics import GroupTopic

PAINTER = "gazette"
# A worker can wait for its turn at the easel longer than a page can.
WAIT_SECONDS = 25
FRESH_FOR = timedelta(days=1)


def post_issue(issue: Issue) -> None:
    campaign = issue.campaign
    reader = Reader(campaign, is_outside=True)

    def compose() -> Message:
        told = issues.numbered(campaign, issue.number)
        assert told is not None
        heading, lines = editions.bulletin_of(reader, told)
        url = editions.path_for_outsiders(issue)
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
    """Invasions' battles and friendlies belong to no turn, so they need not wait for an issue."""
    groups = groups_of(campaign, GroupTopic.RESULTS)
    if not groups:
        return
    reader = Reader(campaign, is_outside=True)
    since = max(now - FRESH_FOR, *(group.created_at for group in groups))
    fresh = reader.battles().filter(turn=None, settled_at__gte=since).order_by("settled_at", "pk")
    for battle in fresh.with_parties():
        cause = f"result:{battle.key}:{battle.result}"
        announce(campaign, GroupTopic.RESULTS, cause, partial(_result, reader, battle))


def _result(reader: Reader, battle: Battle) -> Message:
    telling, campaign = telling_of(reader, battle, ()), reader.campaign
    return Message(
        subject=telling.sentence,
        lines=(telling.title,),
        url=Reader(campaign, is_outside=campaign.has_public_page).url("front"),
        action=_("Open the gazette"),
    )
