"""Deleting an account. Its seats stay, without a name, so every campaign's history stays whole."""

from contextlib import ExitStack

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core import registry
from campaign.core.locking import locked
from campaign.core.models import Campaign, LogEntry, Membership
from campaign.core.refusals import Refusal
from campaign.people import news
from campaign.people.actions import seating
from campaign.people.models import Invitation

# The slots of log entries that name people.
NAMING_SLOTS = ("person", "newcomer", "players", "invitation")
NAMELESS = "—"


def campaigns_to_hand_over(user: User) -> list[Campaign]:
    """The campaigns that would be left with no master if this user went."""
    return [
        seat.campaign
        for seat in user.seats.masters().select_related("campaign")
        if seating.is_last_master(seat) and _needs_a_master(seat)
    ]


def _needs_a_master(seat: Membership) -> bool:
    campaign = seat.campaign
    has_others = campaign.seats.active().exclude(pk=seat.pk).exists()
    return campaign.is_under_way or (has_others and not campaign.has_ended)


def obstacles(user: User) -> list[str]:
    text = _("You are the only master of “%(campaign)s”. Hand it over or end it first.")
    found = [text % {"campaign": campaign} for campaign in campaigns_to_hand_over(user)]
    owners = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not owners.exclude(pk=user.pk).exists():
        found.append(_("You are the site's only owner. Make someone else an owner first."))
    return found


@transaction.atomic
def delete_account(user: User) -> None:
    campaign_ids = {
        *user.seats.values_list("campaign", flat=True),
        *user.former_seats.values_list("seat__campaign", flat=True),
        *user.applications.values_list("campaign", flat=True),
    }
    with ExitStack() as locks:
        for campaign_id in sorted(campaign_ids):
            locks.enter_context(locked(campaign_id))
        if found := obstacles(user):
            raise Refusal(found[0])
        for erase in registry.erasers:
            erase(user)
        for seat in user.seats.active():
            _give_up(seat)
        _forget(user, campaign_ids)
        user.delete()


def _give_up(seat: Membership) -> None:
    if seating.is_last_master(seat):
        # Nobody is left to answer the door.
        Campaign.objects.filter(pk=seat.campaign_id).update(takes_applications=False)
        seat.campaign.invitations.filter(closed_at=None).update(closed_at=timezone.now())
    seating.abandon(seat)
    seat.user = None
    news.tell_left(seat)


def _forget(user: User, campaign_ids: set[int]) -> None:
    if user.email:
        his = Invitation.objects.filter(campaign__in=campaign_ids, address__iexact=user.email)
        his.update(address="", closed_at=timezone.now())
    names = {str(user), user.email.lower()} - {""}
    for entry in LogEntry.objects.filter(campaign__in=campaign_ids):
        params = {
            slot: _without(names, value) if slot in NAMING_SLOTS else value
            for slot, value in entry.params.items()
        }
        if params != entry.params:
            entry.params = params
            entry.save(update_fields=["params"])


def _without(names: set[str], listed: str) -> str:
    people = [listed] if listed in names else listed.split(", ")
    return ", ".join(NAMELESS if person in names else person for person in people)
