"""What masters do to seats, each act logged, and what a member does to his own."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.core import audit
from campaign.core.locking import acting, locked, require_under_way
from campaign.core.models import Campaign, LogEntry, Membership, Side
from campaign.core.refusals import Refusal
from campaign.people import news
from campaign.people.absent_masters import is_abandoned
from campaign.people.actions import seating

Role = Membership.Role

NEW_ROLE: dict[str, str] = {
    Role.MASTER: gettext_noop("Made %(person)s a master"),
    Role.PLAYER: gettext_noop("Made %(person)s a player"),
    Role.SPECTATOR: gettext_noop("Made %(person)s a spectator"),
}


@contextmanager
def managing(master: Membership, seat: Membership) -> Iterator[Membership]:
    """The seat, read afresh under the lock, if the same person still holds it."""
    with acting(master, as_master=True) as campaign:
        fresh = campaign.seats.filter(pk=seat.pk).first()
        if fresh is None or (fresh.user_id, fresh.left_at) != (seat.user_id, seat.left_at):
            raise Refusal(_("This seat has changed hands. Reload the page."))
        yield fresh


def change(
    master: Membership, seat: Membership, role: str, side: Side | None, reason: str = ""
) -> None:
    with managing(master, seat) as seat:
        old_role, old_side = seat.role, seat.side
        if (role, side) == (old_role, old_side):
            return
        seating.reseat(seat, role, side)
        if role != old_role:
            audit.log(master, NEW_ROLE[role], reason, person=seat)
        if side is not None and side != old_side:
            template = gettext_noop("Put %(person)s on the side %(side)s")
            audit.log(master, template, reason, person=seat, side=side)
        elif side != old_side:
            template = gettext_noop("Took %(person)s off the side %(side)s")
            audit.log(master, template, reason, person=seat, side=old_side)
        if seat != master:
            news.tell_place(seat)


def remove(master: Membership, seat: Membership, reason: str = "") -> None:
    with managing(master, seat) as seat:
        if seat.left_at is not None:
            raise Refusal(_("%(person)s is no longer in this campaign.") % {"person": seat})
        news.tell_removed(seat)
        seating.release(seat)
        audit.log(master, gettext_noop("Removed %(person)s"), reason, person=seat)


def replace(master: Membership, seat: Membership, newcomer: Membership, reason: str = "") -> None:
    """Give the seat, with its battles and history, to a member who has no side to play."""
    with managing(master, seat) as seat, managing(master, newcomer) as newcomer:
        if newcomer.user is None or newcomer.left_at is not None:
            raise Refusal(_("%(person)s is no longer in this campaign.") % {"person": newcomer})
        template = gettext_noop("Gave the seat of %(person)s to %(newcomer)s")
        audit.log(master, template, reason, person=seat, newcomer=newcomer)
        news.tell_removed(seat)
        seating.take_over(seat, newcomer.user)
        news.tell_place(seat)


def appoint_master(owner: User, campaign: Campaign, user: User) -> None:
    """The site's owner gives a campaign a master, as when its only one has vanished.

    A master sees every secret, so all its members are told.
    """
    if not owner.is_superuser:
        raise PermissionDenied
    with locked(campaign.pk) as campaign:
        seat = campaign.seats.active().filter(user=user).first()
        if seat is None:
            seat = seating.seat_newcomer(campaign, user, Role.MASTER, None)
        elif seat.is_master:
            return
        else:
            seating.reseat(seat, Role.MASTER, seat.side if campaign.masters_may_play else None)
        template = gettext_noop("The site's owner made %(person)s a master")
        LogEntry.objects.create(
            campaign=campaign, actor=owner, template=template, params={"person": str(seat)}
        )
        news.tell_appointed(seat)


def appoint_stand_in(owner: User, seat: Membership) -> None:
    """Make a player the master of a campaign, if its masters are still away."""
    with locked(seat.campaign_id) as campaign:
        if not is_abandoned(campaign, timezone.now()):
            raise Refusal(_("The campaign has a master again, so nobody was appointed."))
        held = campaign.seats.active().filter(pk=seat.pk, user=seat.user_id).first()
        if held is None or held.user is None:
            raise Refusal(_("This player has left the campaign."))
        appoint_master(owner, campaign, held.user)
        # His absence is counted from now, so that a second tap appoints nobody else.
        campaign.seats.filter(pk=held.pk).update(acted_at=timezone.now())


def leave(seat: Membership) -> None:
    with acting(seat, even_archived=True) as campaign:
        seat = campaign.seats.get(pk=seat.pk)
        seating.release(seat)
        audit.log(seat, gettext_noop("%(person)s left the campaign"), person=seat)
        news.tell_left(seat)


def play_neutrals(seat: Membership) -> None:
    """A player whose side is out gives it up. The neutrals are drawn among those with none."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        seat = campaign.seats.get(pk=seat.pk)
        if seat.side is None or not seat.side.is_out:
            raise Refusal(_("Only the players of a side that is out can do this."))
        seating.reseat(seat, seat.role, None)
        audit.log(seat, gettext_noop("%(person)s now plays the neutrals"), person=seat)
