from django import template
from django.db.models import QuerySet

from accounts.models import User
from campaign.core.queries import built_once
from campaign.notifications.models import Notification

register = template.Library()

# The bell shows "99+" from here on.
MOST_COUNTED = 100


@register.simple_tag
def unread_notifications(user: User) -> int:
    return len(_unread(user.pk))


@built_once
def _unread(user_id: int) -> QuerySet[Notification, tuple[int]]:
    unread = Notification.objects.inbox_of(user_id).filter(read_at=None)
    return unread.order_by().values_list("pk")[:MOST_COUNTED]
