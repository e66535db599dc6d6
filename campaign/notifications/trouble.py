"""Whether mail as a whole has stopped, for the site's owner and for health."""

from collections.abc import Iterator

from django.conf import settings

from accounts.models import User
from campaign.core.registry import Panel
from campaign.notifications.models import Courier, Mail

# So many failures in a row are no longer put down to their readers' addresses.
RUN_OF_FAILURES = 5


def mail_in_trouble() -> Mail | None:
    """A mail whose error shows why none is going, if that is so."""
    if not settings.MAIL_ENABLED:
        return None
    envelopes = Mail.objects.by_mail().only("status", "error", "user", "address")
    if Courier.objects.filter(pk=Courier.Job.MAIL, failures__gt=0).exists() and (
        delayed := envelopes.waiting().exclude(error="").order_by("-due_at").first()
    ):
        return delayed
    finished = envelopes.filter(status__in=[Mail.Status.SENT, Mail.Status.FAILED])
    last = list(finished[:RUN_OF_FAILURES])
    failed = [(mail.user_id, mail.address) for mail in last if mail.status == Mail.Status.FAILED]
    return last[0] if len(failed) == RUN_OF_FAILURES and len(set(failed)) > 1 else None


def lobby_panels(user: User) -> Iterator[Panel]:
    if user.is_superuser and (mail := mail_in_trouble()):
        context = {"mail": mail, "waiting": Mail.objects.by_mail().waiting().count()}
        yield Panel("notifications/_trouble.html", context)
