"""What becomes of an application that no master answers. Runs under the lock."""

from collections import Counter
from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import touch
from campaign.core.models import Campaign, Membership, Side
from campaign.people import news
from campaign.people.actions import seating
from campaign.people.models import Application
from campaign.ui.times import when_text


def answered_at(application: Application) -> datetime | None:
    days = application.campaign.desk_wait_days
    return None if days is None else application.created_at + timedelta(days=days)


def fate_text(application: Application) -> str:
    """What the site will do if no master answers, for the applicant and for the masters."""
    campaign, moment = application.campaign, answered_at(application)
    if moment is None or application.declined_at or not campaign.is_under_way:
        return ""
    seat = _seat_of(application)
    if seat is None and not campaign.admits_unanswered:
        text = _("With no answer by %(time)s, the application lapses.")
    elif _wish_stands(application, seat):
        text = _("With no answer by %(time)s, the site accepts the application.")
    else:
        text = _("With no answer by %(time)s, the site picks the side with the fewest players.")
    return text % {"time": when_text(moment)}


def answer_overdue(campaign: Campaign, now: datetime) -> datetime | None:
    """Answer those that have waited their time, and say when more will have."""
    if campaign.desk_wait_days is None or campaign.archived_at:
        return None
    later = []
    for application in campaign.applications.filter(declined_at=None):
        moment = answered_at(application)
        if moment is not None and moment > now:
            later.append(moment)
        else:
            _answer(campaign, application)
    return min(later, default=None)


def _answer(campaign: Campaign, application: Application) -> None:
    seat, user = _seat_of(application), application.user
    application.delete()
    touch(campaign)
    if seat is None and not campaign.admits_unanswered:
        template = gettext_noop("Let the application of %(person)s lapse")
        audit.log_as_site(campaign, template, person=user)
        news.tell_lapsed(application)
        return
    side = (
        application.side if _wish_stands(application, seat) else _side_with_fewest_players(campaign)
    )
    if seat is None:
        seat = seating.seat_newcomer(campaign, user, Membership.Role.PLAYER, side)
        template = gettext_noop("Accepted the application of %(person)s")
        audit.log_as_site(campaign, template, person=user)
    elif side is not None:
        seating.reseat(seat, seat.role, side)
    if side is not None:
        template = gettext_noop("Put %(person)s on the side %(side)s")
        audit.log_as_site(campaign, template, person=seat, side=side)
    news.tell_place(seat)


def _seat_of(application: Application) -> Membership | None:
    return application.campaign.seats.active().filter(user=application.user_id).first()


def _wish_stands(application: Application, seat: Membership | None) -> bool:
    """Only a member gets the side that he asked for: a stranger would be choosing its secrets."""
    return seat is not None and application.side is not None and not application.side.is_out


def _side_with_fewest_players(campaign: Campaign) -> Side | None:
    """A side that the master meant for the site comes last, unless people play it after all."""
    players = Counter(campaign.seats.present().values_list("side", flat=True))
    return min(
        campaign.sides.filter(is_out=False),
        key=lambda side: (side.is_automated and not players[side.pk], players[side.pk]),
        default=None,
    )
