from django import template

from accounts.models import User
from campaign.notifications.models import Notification

register = template.Library()

# The bell shows "99+" from here on.
MOST_COUNTED = 100


@register.simple_tag
def unread_notifications(user: User) -> int:
    unread = Notification.objects.inbox_of(user.pk).filter(read_at=None)
    return len(unread.order_by().values_list("pk")[:MOST_COUNTED])
