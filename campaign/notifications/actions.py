from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass

from accounts.reading import as_reader
from campaign.core.models import Campaign, Membership
from campaign.notifications.models import Notification
from campaign.notifications.topics import Topic


@dataclass(frozen=True, kw_only=True)
class Message:
    """Plain text. `url` is a path on this site, and `action` the words on its button."""

    subject: str
    lines: tuple[str, ...] = ()
    url: str
    action: str


def notify(
    campaign: Campaign,
    seats: Iterable[Membership],
    topic: Topic,
    cause: str,
    compose: Callable[[Membership], Message],
) -> None:
    """Tell these seats, once for each `cause`, in the transaction that holds the cause.

    `compose` runs in its reader's language and zone, and may use only what his seat may know.
    """
    notifications = []
    for seat in seats:
        if seat.user is not None and seat.left_at is None:
            with as_reader(seat.user):
                message = asdict(compose(seat))
            notifications.append(Notification(seat=seat, topic=topic, cause=cause, message=message))
    Notification.objects.bulk_create(notifications, ignore_conflicts=True)
