"""What the club's chat is told of the clock. None of it is under fog."""

from collections.abc import Callable
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.core.models import Campaign
from campaign.notifications.actions import Message, announce
from campaign.notifications.actions.announcing import groups_of
from campaign.notifications.actions.reminding import reminder_time
from campaign.notifications.topics import GroupTopic
from campaign.turns.reports import deadline_text


def deadline_message(campaign: Campaign, subject: str) -> Message:
    return Message(
        subject=subject,
        lines=tuple(filter(None, [deadline_text(campaign)])),
        url=campaign.get_absolute_url(),
        action=_("Open the campaign"),
    )


def post_deadline(campaign: Campaign, cause: str, subject: Callable[[], str]) -> None:
    announce(campaign, GroupTopic.DEADLINES, cause, lambda: deadline_message(campaign, subject()))


def remind_groups(campaign: Campaign, now: datetime) -> datetime | None:
    """Once in each phase, when its players are reminded. Says when to look again."""
    turn = campaign.turn
    if turn is None or turn.deadline is None or turn.deadline <= now:
        return None
    if not groups_of(campaign, GroupTopic.DEADLINES):
        return None
    time = reminder_time(turn.moved_at or turn.opened_at, turn.deadline)
    if now < time:
        return time
    post_deadline(campaign, f"reminder:{turn.key}:{turn.phase}", lambda: _("The deadline is near"))
    return None
