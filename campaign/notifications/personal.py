from typing import Any

from accounts.models import User
from campaign.notifications.models import CalendarFeed, Channel, MutedTopic, Notification


def muted_topics(user: User) -> list[str]:
    return sorted(MutedTopic.objects.filter(user=user).values_list("topic", flat=True))


def personal_data(user: User) -> dict[str, Any]:
    inbox = Notification.objects.inbox_of(user).select_related("seat__campaign", "bulletin")
    return {
        "notifications": [
            {
                "campaign": item.seat.campaign.name,
                "time": item.created_at.isoformat(),
                "subject": item.message["subject"],
                "lines": item.message["lines"],
                "read": item.read_at is not None,
            }
            for item in inbox
        ],
        "muted_topics": muted_topics(user),
        "channels": [
            {"kind": channel.kind, "name": channel.name, "muted_topics": channel.muted}
            for channel in Channel.objects.filter(user=user)
        ],
        "has_calendar_feed": CalendarFeed.objects.filter(user=user).exists(),
    }
