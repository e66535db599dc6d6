"""Deleting an account. Its seats stay, without a name, so every campaign's history stays whole."""

from collections.abc import Iterable
from contextlib import ExitStack

from django.conf import settings
from django.contrib.admin.models import LogEntry as AdminEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone, translation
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
    if campaign.archived_at:
        return False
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
    log = LogEntry.objects.filter(campaign__in=campaign_ids)
    names = _names_of(user, campaign_ids)
    his = Invitation.objects.filter(campaign__in=campaign_ids, address__in=names)
    his.update(address="", closed_at=timezone.now())
    log.filter(former_name__in=names).update(former_name="")
    in_admin = _as_admin_names(names)
    for entry in log:
        params = {
            slot: _without(names, value) if slot in NAMING_SLOTS else value
            for slot, value in entry.params.items()
        }
        if params.get("what") in in_admin:
            params["what"] = in_admin[params["what"]]
        if params != entry.params:
            entry.params = params
            entry.save(update_fields=["params"])
    seats = Membership.objects.filter(campaign__in=campaign_ids).values_list("pk", flat=True)
    _admin_history(Membership, seats).filter(object_repr__in=names).update(object_repr=NAMELESS)
    _admin_history(User, [user.pk]).update(object_repr=NAMELESS)


def _names_of(user: User, campaign_ids: set[int]) -> set[str]:
    """All that the logs may call him, but for an old name that another member bears now."""
    earlier = {*user.names, *(name.lower() for name in user.names if "@" in name)}
    # Older releases kept no earlier names, but the log says under which he came and went.
    for entry in LogEntry.objects.filter(actor=user, template__startswith="%(person)s "):
        earlier.add(entry.params["person"])
    others = User.objects.filter(seats__campaign__in=campaign_ids).exclude(pk=user.pk)
    borne = {name for other in others for name in (str(other), other.email)}
    return (earlier - borne) | {str(user)}


def _as_admin_names(names: set[str]) -> dict[str, str]:
    """How the log calls his seat after an edit in admin, and what it is to be called instead."""
    found: dict[str, str] = {}
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            kind = str(Membership._meta.verbose_name)
        found |= {f"{kind} “{name}”": f"{kind} “{NAMELESS}”" for name in names}
    return found


def _admin_history(model: type[Model], ids: Iterable[int]) -> QuerySet[AdminEntry]:
    kind = ContentType.objects.get_for_model(model)
    return AdminEntry.objects.filter(content_type=kind, object_id__in=[str(pk) for pk in ids])


def _without(names: set[str], listed: str) -> str:
    people = [listed] if listed in names else listed.split(", ")
    return ", ".join(NAMELESS if person in names else person for person in people)
