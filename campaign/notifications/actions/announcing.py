"""Public posts to a campaign's groups, written in the transaction that holds the cause."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.core.models import Campaign
from campaign.notifications.actions.telling import queue_posts
from campaign.notifications.message import Message, in_every_language
from campaign.notifications.models import Bulletin, Channel, Mail, publicity_fingerprint
from campaign.notifications.topics import GroupTopic

# Apps add to this in `ready()`. A painter gives a public PNG, or None if there is none.
PAINTERS: dict[str, Callable[[Campaign, str], bytes | None]] = {}


class Picture(NamedTuple):
    """Drawn when the post is sent, outside any transaction, in the group's language."""

    painter: str
    subject: str


def groups_of(campaign: Campaign, topic: GroupTopic) -> list[Channel]:
    """The groups that would get a post on this topic."""
    if not campaign.may_send_mail:
        return []
    groups = Channel.objects.working().filter(campaign=campaign)
    return [group for group in groups if topic not in group.muted]


def announce(
    campaign: Campaign,
    topic: GroupTopic,
    cause: str,
    compose: Callable[[], Message],
    picture: Picture | None = None,
) -> None:
    """Post to the campaign's groups, once for each `cause`. Anybody may be in a group.

    `compose` runs once in each language, and not at all if there is no group to tell.
    """
    groups = groups_of(campaign, topic)
    if not groups or _posts_of(campaign).filter(cause=cause).exists():
        return
    bulletin = Bulletin.objects.create(campaign=campaign, wordings=in_every_language(compose))
    # News is dropped if what the public may learn changes before it goes. Deadlines are no secret.
    terms: dict[str, object] = (
        {} if topic == GroupTopic.DEADLINES else {"publicity": publicity_fingerprint(campaign)}
    )
    # A picture goes by itself, so that neither a caption's limit nor its failure costs any text.
    parts = [(f"picture:{cause}", terms | {"picture": picture})] if picture else []
    queue_posts(
        Mail(
            campaign=campaign,
            channel=group,
            topic=topic,
            cause=its_cause,
            bulletin=bulletin,
            message=message,
        )
        for group in groups
        for its_cause, message in [*parts, (cause, terms)]
    )


def causes_of(campaign: Campaign, topic: GroupTopic) -> dict[str, bool]:
    """What has been announced, the oldest first, and whether any group got it or still may."""
    causes: dict[str, bool] = {}
    posts = _posts_of(campaign).filter(topic=topic).order_by("pk")
    for cause, status in posts.values_list("cause", "status"):
        causes[cause] = causes.get(cause, False) or status != Mail.Status.DROPPED
    return causes


def drop_unsent_posts(campaign: Campaign) -> None:
    """Drop the news that groups have not got yet: it is no longer true."""
    unsent = _posts_of(campaign).filter(status__in=[Mail.Status.WAITING, Mail.Status.FAILED])
    unsent.update(status=Mail.Status.DROPPED, message=None, error="")


def _posts_of(campaign: Campaign) -> QuerySet[Mail]:
    return Mail.objects.filter(campaign=campaign, channel__campaign=campaign).exclude(topic="")
