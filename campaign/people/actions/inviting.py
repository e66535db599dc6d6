from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.core import audit, rates
from campaign.core.locking import acting, locked, require_not_archived
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.people import news
from campaign.people.actions import applying, seating
from campaign.people.actions.members import managing
from campaign.people.models import FormerHolder, Invitation

Role = Membership.Role

# For one person, over all his campaigns, in any 24 hours.
DAILY_INVITATIONS = 50

INVITED: dict[str, str] = {
    Role.MASTER: gettext_noop("Invited a master: %(invitation)s"),
    Role.PLAYER: gettext_noop("Invited a player: %(invitation)s"),
    Role.SPECTATOR: gettext_noop("Invited a spectator: %(invitation)s"),
}


def invite(
    master: Membership, role: str, side: Side | None = None, addresses: Sequence[str] = ()
) -> list[Invitation]:
    """One invitation for each address, which replaces any earlier one; with none, a link."""
    with acting(master, as_master=True) as campaign:
        _check_offer(campaign, role, side)
        _check_rate(master, len(addresses) or 1)
        earlier = campaign.invitations.filter(address__in=addresses, seat=None, closed_at=None)
        earlier.update(closed_at=timezone.now())
        invitations = [
            _issue(master, address, role=role, side=side) for address in addresses or [""]
        ]
        for invitation in invitations:
            audit.log(master, INVITED[role], invitation=invitation)
        return invitations


def invite_replacement(
    master: Membership, seat: Membership, address: str = "", reason: str = ""
) -> Invitation:
    """The holder loses the seat now. Its battles wait for whoever accepts."""
    with managing(master, seat) as seat:
        seating.check_replaceable(seat)
        _check_rate(master, 1)
        if seat.left_at is None:
            news.tell_removed(seat)
            seating.vacate(seat)
        seat.offers.filter(closed_at=None).update(closed_at=timezone.now())
        invitation = _issue(master, address, role=seat.role, seat=seat)
        template = gettext_noop("Invited a replacement for %(person)s: %(invitation)s")
        audit.log(master, template, reason, person=seat, invitation=invitation)
        return invitation


def revoke(master: Membership, invitation: Invitation) -> None:
    with acting(master, as_master=True) as campaign:
        still_open = campaign.invitations.filter(pk=invitation.pk, closed_at=None)
        if still_open.update(closed_at=timezone.now()):
            template = gettext_noop("Revoked the invitation %(invitation)s")
            audit.log(master, template, invitation=invitation)


def accept(user: User, invitation: Invitation) -> Membership:
    with locked(invitation.campaign_id) as campaign:
        fresh = campaign.invitations.open().filter(pk=invitation.pk).first()
        if fresh is None:
            raise Refusal(_("This invitation no longer works. Ask a master for a new one."))
        check_acceptable(user, fresh)
        if fresh.seat is not None:
            seat = campaign.seats.get(pk=fresh.seat.pk)
            seating.take_over(seat, user)
        else:
            seat = seating.seat_newcomer(campaign, user, fresh.role, fresh.side)
        fresh.uses += 1
        fresh.closed_at = timezone.now() if fresh.is_for_one else None
        fresh.save(update_fields=["uses", "closed_at"])
        template = gettext_noop("%(person)s joined by the invitation %(invitation)s")
        audit.log(seat, template, person=seat, invitation=fresh)
        news.tell_joined(seat)
        applying.await_side(seat)
        return seat


def check_acceptable(user: User, invitation: Invitation) -> None:
    campaign, since = invitation.campaign, invitation.created_at
    _check_offer(campaign, invitation.role, invitation.side)
    # Otherwise a removal would not hold, and a player could leave to look at another side.
    left = campaign.seats.filter(user=user, left_at__gte=since)
    replaced = FormerHolder.objects.filter(seat__campaign=campaign, user=user, left_at__gte=since)
    if left.exists() or replaced.exists() or (invitation.seat and invitation.seat.user == user):
        raise Refusal(_("You have left this campaign. To come back, ask a master for a new link."))


def _check_offer(campaign: Campaign, role: str, side: Side | None) -> None:
    require_not_archived(campaign)
    if campaign.has_ended and role == Role.PLAYER:
        raise Refusal(_("The campaign has ended, so it takes no new players."))
    seating.check_place(campaign, role, side)
    seating.check_side_is_in(side)


def _check_rate(master: Membership, wanted: int) -> None:
    made = Invitation.objects.filter(made_by=master.user)
    left = rates.room(made, "created_at", DAILY_INVITATIONS, timedelta(days=1)).left
    if wanted > left:
        text = _("The limit is %(limit)s invitations in 24 hours, and you have %(left)s left.")
        raise Refusal(text % {"limit": DAILY_INVITATIONS, "left": left})


def _issue(master: Membership, address: str, **offer: object) -> Invitation:
    invitation = Invitation.objects.create(
        campaign=master.campaign, made_by=master.user, address=address, **offer
    )
    if address:
        news.mail_invitation(master, invitation)
    return invitation
