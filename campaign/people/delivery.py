"""What became of an invitation's mail."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.notifications.models import Mail, MutedAddress
from campaign.people.models import Invitation


def cause_of(invitation: Invitation) -> str:
    return f"invitation:{invitation.key}"


def troubles(invitations: Iterable[Invitation]) -> dict[Invitation, str]:
    """The invitations whose mail has not gone out, each with the reason."""
    mailed = {cause_of(each): each for each in invitations if each.address}
    if not mailed:
        return {}
    addresses = {invitation.address for invitation in mailed.values()}
    mails = Mail.objects.filter(seat=None, address__in=addresses, cause__in=list(mailed))
    unsent = list(mails.exclude(status=Mail.Status.SENT))
    muted = MutedAddress.objects.filter(address__in=[mail.address.lower() for mail in unsent])
    opted_out = set(muted.values_list("address", flat=True))
    reasons = {mailed[mail.cause]: _reason(mail, opted_out) for mail in unsent}
    return {invitation: reason for invitation, reason in reasons.items() if reason}


def _reason(mail: Mail, opted_out: set[str]) -> str:
    if mail.address.lower() in opted_out:
        return _("This address has asked for no invitations. Pass the link on yourself.")
    if mail.status == Mail.Status.FAILED:
        return _("The mail server refused it. Check the address, or pass the link on yourself.")
    if mail.status == Mail.Status.DROPPED:
        return _("Mail was switched off before it went. Pass the link on yourself.")
    return _("The mail is delayed, and will be tried again.") if mail.error else ""
