"""The rules of seats. Everything here runs under the campaign's lock, on rows read under it."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core import registry
from campaign.core.locking import require_not_ended, touch, wake
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.people.models import Application, FormerHolder

Role = Membership.Role


def check_place(campaign: Campaign, role: str, side: Side | None) -> None:
    """Refuse a role and side that nobody can be given."""
    if side is not None:
        side = campaign.sides.filter(pk=side.pk).first()
        if side is None:
            raise Refusal(_("That side is not in this campaign."))
    try:
        Membership(campaign=campaign, role=role, side=side).clean()
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


def check_side_is_in(side: Side | None) -> None:
    if side is not None and Side.objects.filter(pk=side.pk, is_out=True).exists():
        raise Refusal(_("%(side)s: this side is out of the war.") % {"side": side})


def seat_newcomer(campaign: Campaign, user: User, role: str, side: Side | None) -> Membership:
    check_place(campaign, role, side)
    check_side_is_in(side)
    if campaign.seats.active().filter(user=user).exists():
        raise Refusal(_("%(person)s is already in this campaign.") % {"person": user})
    seat = campaign.seats.create(user=user, role=role, side=side)
    _moved(seat)
    return seat


def reseat(seat: Membership, role: str, side: Side | None) -> None:
    if seat.left_at is not None:
        raise Refusal(_("%(person)s is no longer in this campaign.") % {"person": seat})
    check_place(seat.campaign, role, side)
    if side != seat.side:
        check_side_is_in(side)
    if seat.is_master and role != Role.MASTER:
        _check_not_last_master(seat)
        _close_masters_invitations(seat.campaign)
    has_moved = side != seat.side or Role.SPECTATOR in (role, seat.role)
    if role != seat.role:
        _close_offers(seat)
    seat.role, seat.side = role, side
    seat.save(update_fields=["role", "side"])
    if has_moved:
        _moved(seat)
    touch(seat.campaign)


def release(seat: Membership) -> None:
    """Take the holder out of the seat, and draw its open battles again."""
    if seat.is_master:
        _check_not_last_master(seat)
    abandon(seat)


def abandon(seat: Membership) -> None:
    """Release the seat, even if that leaves the campaign with no master."""
    vacate(seat)
    _moved(seat)


def vacate(seat: Membership) -> None:
    """Take the holder out of the seat, which keeps its open battles."""
    if seat.is_master:
        _close_masters_invitations(seat.campaign)
    seat.left_at = timezone.now()
    seat.save(update_fields=["left_at"])
    _changed(seat)


def take_over(seat: Membership, user: User) -> None:
    """Put a person in the seat. If he has an idle one in the campaign, he gives that up."""
    check_replaceable(seat)
    own = seat.campaign.seats.active().filter(user=user).first()
    if own == seat or (own and not is_idle(own)):
        raise Refusal(_("%(person)s already has a part in this campaign.") % {"person": user})
    if own is not None:
        release(own)
    if seat.user is not None and seat.user != user:
        left_at = seat.left_at or timezone.now()
        FormerHolder.objects.create(seat=seat, user=seat.user, left_at=left_at)
        Application.objects.filter(campaign=seat.campaign_id, user=seat.user).delete()
    seat.user, seat.left_at, seat.acted_at, seat.joined_at = user, None, None, timezone.now()
    seat.former_name = ""
    seat.benched_at, seat.is_benched_by_master = None, False
    seat.save(
        update_fields=[
            "user",
            "former_name",
            "left_at",
            "acted_at",
            "joined_at",
            "benched_at",
            "is_benched_by_master",
        ]
    )
    _close_offers(seat)
    registry.seat_moved(seat, registry.SeatChange.TAKEN_OVER)
    _changed(seat)


def check_replaceable(seat: Membership) -> None:
    if seat.role != Role.PLAYER:
        raise Refusal(_("Only a player's seat can be taken over."))
    require_not_ended(seat.campaign)


def is_idle(seat: Membership) -> bool:
    """A spectator, or a player with no side that is still in the war."""
    return not seat.is_master and (seat.side is None or seat.side.is_out)


def is_last_master(seat: Membership) -> bool:
    return seat.is_master and not seat.campaign.seats.masters().exclude(pk=seat.pk).exists()


def _check_not_last_master(seat: Membership) -> None:
    if is_last_master(seat):
        raise Refusal(_("A campaign needs a master. Make someone else a master first."))


def _close_masters_invitations(campaign: Campaign) -> None:
    # A master who steps down has seen these links, and could come back through one.
    campaign.invitations.filter(role=Role.MASTER, closed_at=None).update(closed_at=timezone.now())


def _close_offers(seat: Membership) -> None:
    seat.offers.filter(closed_at=None).update(closed_at=timezone.now())


def _moved(seat: Membership) -> None:
    registry.seat_moved(seat)
    _changed(seat)


def _changed(seat: Membership) -> None:
    Application.objects.filter(campaign=seat.campaign_id, user__pk=seat.user_id or 0).delete()
    touch(seat.campaign)
    if seat.campaign.is_running:
        wake(seat.campaign)  # the site plays some sides for as long as they have no player
