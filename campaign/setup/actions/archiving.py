"""Putting a started campaign away, bringing it back, and deleting it for good."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.core import audit
from campaign.core.locking import acting, locked, touch, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.setup.actions import mapping
from campaign.turns.actions import mastering


def archive(master: Membership, reason: str) -> None:
    """A running campaign is paused first, so that it loses no time."""
    with acting(master, as_master=True) as campaign:
        if campaign.is_in_setup:
            raise Refusal(_("The campaign has not started yet."))
        if campaign.is_running:
            mastering.pause(master, reason)
        campaign.archived_at, campaign.paused_until = timezone.now(), None
        campaign.save(update_fields=["archived_at", "paused_until"])
        audit.log(master, gettext_noop("Archived the campaign"), reason)
        touch(campaign)


def bring_back(master: Membership) -> None:
    with acting(master, as_master=True, even_archived=True) as campaign:
        if not campaign.archived_at:
            raise Refusal(_("The campaign is not archived."))
        campaign.archived_at = None
        campaign.save(update_fields=["archived_at"])
        audit.log(master, gettext_noop("Brought the campaign back from the archive"))
        touch(campaign)
        wake(campaign)


def deletable_by(user: User) -> QuerySet[Campaign]:
    """The site's owner may delete what a master has archived, or what no master is left to."""
    if not user.is_superuser:
        return Campaign.objects.none()
    masters = Membership.objects.masters().filter(campaign=OuterRef("pk"), user__is_active=True)
    return Campaign.objects.filter(Q(archived_at__isnull=False) | ~Exists(masters))


def delete(owner: User, campaign: Campaign) -> None:
    # A second click waits for the lock, and then finds the campaign gone.
    with suppress(Campaign.DoesNotExist), locked(campaign.pk) as fresh:
        if not deletable_by(owner).filter(pk=fresh.pk).exists():
            raise Refusal(_("The campaign is not archived."))
        mapping.discard_picture(fresh)
        fresh.delete()
