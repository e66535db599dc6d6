"""On a site with no mail, a master can let one of his players set a new password.

Whoever holds such a link holds the account. So it is given only for an account that has nothing
outside this master's campaigns, and that is checked again when the link is used.
"""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.core import audit
from campaign.core.locking import locked
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.people import news
from campaign.people.actions.members import managing

LINK_LIFE = timedelta(days=1)


class _Tokens(PasswordResetTokenGenerator):
    """Its own salt keeps these tokens from working on the ordinary reset page."""

    key_salt = __name__


def may_reset(master: Membership, seat: Membership) -> bool:
    user = seat.user
    if settings.MAIL_ENABLED or user is None or seat.left_at is not None:
        return False
    if not user.is_active or user.is_superuser or user.is_staff or user.may_start_campaigns:
        return False
    his = Membership.objects.masters().filter(user=master.user).values("campaign")
    elsewhere = Campaign.objects.exclude(pk__in=his)
    return not (
        user.seats.filter(Q(role=Membership.Role.MASTER) | Q(campaign__in=elsewhere)).exists()
        or user.former_seats.filter(seat__campaign__in=elsewhere).exists()
        or user.applications.filter(campaign__in=elsewhere).exists()
    )


def issue_link(master: Membership, seat: Membership, reason: str) -> str:
    with managing(master, seat) as seat:
        if seat.user is None or not may_reset(master, seat):
            raise Refusal(_("Only the site's owner can make a password link for this person."))
        template = gettext_noop("Made a password link for %(person)s")
        audit.log(master, template, reason, person=seat)
        news.tell_password_link(master, seat)
        claim = [master.key, seat.key, _Tokens().make_token(seat.user)]
        return reverse("people:set_password", args=[signing.dumps(claim, salt=__name__)])


def seat_behind(token: str) -> Membership | None:
    """The seat whose holder's password this link may set, as things stand now."""
    try:
        master_key, seat_key, proof = signing.loads(token, salt=__name__, max_age=LINK_LIFE)
    except signing.BadSignature:
        return None
    master = Membership.objects.masters().filter(key=master_key).first()
    seat = Membership.objects.active().filter(key=seat_key).first()
    if master and seat and _Tokens().check_token(seat.user, proof) and may_reset(master, seat):
        return seat
    return None


def set_password(token: str, seat: Membership, password: str) -> User:
    with locked(seat.campaign_id):
        fresh = seat_behind(token)
        if fresh is None or fresh.user is None:
            raise Refusal(_("This link no longer works."))
        fresh.user.set_password(password)
        fresh.user.save(update_fields=["password"])
        audit.log(fresh, gettext_noop("The password link for %(person)s was used"), person=fresh)
        return fresh.user
