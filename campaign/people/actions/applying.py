from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.core import audit
from campaign.core.automation import forsaken_sides
from campaign.core.locking import acting, locked, require_under_way, touch, wake
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.people import news
from campaign.people.actions import seating
from campaign.people.models import Application

Role = Membership.Role


def apply(user: User, campaign: Campaign, side: Side | None, note: str) -> Application:
    with locked(campaign.pk) as campaign:
        if not campaign.takes_applications or campaign.has_ended or campaign.archived_at:
            raise Refusal(_("This campaign does not take applications."))
        if campaign.seats.active().filter(user=user).exists():
            raise Refusal(_("%(person)s is already in this campaign.") % {"person": user})
        if campaign.applications.filter(user=user).exists():
            raise Refusal(_("You have already applied to this campaign."))
        return _file(campaign, user, side, note)


def ask_for_side(seat: Membership, side: Side) -> None:
    """A side's secrets go to whoever joins it, so a master has to agree."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        seat = campaign.seats.get(pk=seat.pk)
        if seat.user is None or seat.side is None or not seat.side.is_out:
            raise Refusal(_("Only the players of a side that is out can do this."))
        campaign.applications.filter(user=seat.user).delete()
        _file(campaign, seat.user, side, "")


def _file(campaign: Campaign, user: User, side: Side | None, note: str) -> Application:
    seating.check_place(campaign, Role.PLAYER, side)
    seating.check_side_is_in(side)
    application = campaign.applications.create(user=user, side=side, note=note)
    news.tell_application(application)
    _put_on_desk(campaign)
    return application


def await_side(seat: Membership) -> None:
    """Put a newcomer with no side on the desk, if that has a time limit. Under the lock."""
    campaign = seat.campaign
    if seat.user and seat.role == Role.PLAYER and seat.side is None and campaign.desk_wait_days:
        campaign.applications.create(user=seat.user)
        _put_on_desk(campaign)


def _put_on_desk(campaign: Campaign) -> None:
    """Show a new application on open pages, and have the worker note its time limit."""
    touch(campaign)
    if campaign.is_under_way and campaign.desk_wait_days:
        wake(campaign)


def take_side(seat: Membership, key: str) -> None:
    """A player with no side at war takes one that its own players have left to the site."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        seat = campaign.seats.get(pk=seat.pk)
        if seat.role != Role.PLAYER or not seating.is_idle(seat):
            raise Refusal(_("Only a player with no side at war can do this."))
        side = forsaken_sides(campaign).filter(key=key).first()
        if side is None:
            raise Refusal(_("That side has a player again."))
        seating.reseat(seat, seat.role, side)
        audit.log(seat, gettext_noop("%(person)s took the side %(side)s"), person=seat, side=side)


def withdraw(user: User, campaign: Campaign) -> None:
    with locked(campaign.pk) as campaign:
        if campaign.applications.filter(user=user, declined_at=None).delete()[0]:
            touch(campaign)


@contextmanager
def _answering(master: Membership, application: Application) -> Iterator[Application]:
    with acting(master, as_master=True) as campaign:
        waiting = campaign.applications.filter(pk=application.pk, declined_at=None).first()
        if waiting is None:
            raise Refusal(_("This application has been answered or withdrawn."))
        yield waiting
        touch(campaign)


def accept(master: Membership, application: Application, side: Side | None) -> None:
    with _answering(master, application) as application:
        campaign, user = application.campaign, application.user
        application.delete()
        if seat := campaign.seats.active().filter(user=user).first():
            seating.reseat(seat, seat.role, side)
        else:
            seat = seating.seat_newcomer(campaign, user, Role.PLAYER, side)
        audit.log(master, gettext_noop("Accepted the application of %(person)s"), person=user)
        news.tell_place(seat)


def decline(master: Membership, application: Application) -> None:
    with _answering(master, application) as application:
        application.declined_at = timezone.now()
        application.save(update_fields=["declined_at"])
        template = gettext_noop("Declined the application of %(person)s")
        audit.log(master, template, person=application.user)
        news.tell_declined(application)
