from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from campaign.core.models import Campaign
from campaign.notifications.models import DAILY_CAUSE, Mail, Notification, Ticket

# Links to unsubscribe are promised for six months. The rest is for a clock that runs ahead.
KEPT = timedelta(days=200)
MOST_PRUNED = 5000  # at a time, so that the write lock is soon free


def prune_outbox(now: datetime) -> None:
    """Delete old mail, unless its row is all that keeps its cause from being mailed again."""
    in_inbox = Exists(Notification.objects.filter(seat=OuterRef("seat"), cause=OuterRef("cause")))
    is_over = Q(campaign=None) | Q(campaign__status=Campaign.Status.ENDED)
    # `due_at` is no earlier than the last attempt, which may be long after the mail was written.
    old = Mail.objects.exclude(status=Mail.Status.WAITING).filter(due_at__lt=now - KEPT)
    spent = old.filter(in_inbox | Q(cause__startswith=DAILY_CAUSE) | (Q(seat=None) & is_over))
    Mail.objects.filter(pk__in=spent.values("pk")[:MOST_PRUNED]).delete()
    Ticket.objects.filter(expires_at__lt=now).delete()
