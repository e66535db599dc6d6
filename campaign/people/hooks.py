"""What this app puts on other apps' pages."""

from collections.abc import Iterator
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core.automation import forsaken_sides
from campaign.core.models import Campaign, Membership
from campaign.core.registry import DeskItem, Link, Panel
from campaign.people import delivery
from campaign.people.absent_masters import is_abandoned
from campaign.people.actions.seating import is_idle
from campaign.people.actions.unanswered import fate_text
from campaign.people.models import Application, Invitation
from campaign.people.news import application_title
from campaign.people.open_campaigns import LISTED_CAMPAIGNS, open_to, with_applications
from campaign.ui.times import when_text

DECLINE_SHOWN_FOR = timedelta(days=14)


def links(seat: Membership) -> Iterator[Link]:
    yield Link(label=_("People"), url=seat.campaign.url("people:list"), icon="users", order=70)


def desk_tools(master: Membership) -> Iterator[Link]:
    url = master.campaign.url("people:list")
    yield Link(label=_("People and invitations"), url=url, icon="user-plus", order=10)


def desk_items(master: Membership) -> Iterator[DeskItem]:
    campaign = master.campaign
    if campaign.has_ended:
        return
    waiting = Application.objects.filter(campaign=campaign, declined_at=None)
    for application in waiting.prefetch_related("user", "side", "campaign"):
        yield DeskItem(
            title=application_title(application),
            detail=f"{application.note} {fate_text(application)}".strip(),
            url=campaign.url("people:application", application.key),
            icon="user-plus",
        )
    mailed = campaign.invitations.open().exclude(address="").select_related(None)
    if unsent := delivery.troubles(mailed):
        yield DeskItem(
            title=_("Invitations that were not mailed"),
            detail=", ".join(
                _("%(address)s (lapses at %(time)s)")
                % {"address": each.address, "time": when_text(each.expires_at)}
                for each in unsent
            ),
            url=campaign.url("people:list") + "#invitations",
            icon="mail",
        )


def home_panels(seat: Membership) -> Iterator[Panel]:
    campaign = seat.campaign
    if seat.is_benched_by_master and campaign.is_under_way:
        yield Panel("people/_benched.html")
    if seat.side is not None and seat.side.is_out and campaign.is_under_way:
        yield Panel("people/_side_is_out.html", {"campaign": campaign})
    if seat.role == Membership.Role.PLAYER and is_idle(seat) and not campaign.has_ended:
        his = campaign.applications.filter(user__pk=seat.user_id or 0, declined_at=None)
        application = None if seat.side else his.first()
        sides = list(forsaken_sides(campaign))
        if sides or application:
            context = {"campaign": campaign, "sides": sides, "application": application}
            yield Panel("people/_offers.html", context)


def lobby_panels(user: User) -> Iterator[Panel]:
    if user.is_superuser and (abandoned := _abandoned()):
        yield Panel("people/_abandoned.html", {"abandoned": abandoned})
    his = user.seats.active().values("campaign")
    confirmed = EmailAddress.objects.filter(user=user, verified=True).values("email")
    invited = Invitation.objects.open().filter(address__in=confirmed).exclude(campaign__in=his)
    if invited:
        yield Panel("people/_invited.html", {"invitations": invited})
    lately = user.applications.filter(declined_at__gt=timezone.now() - DECLINE_SHOWN_FOR)
    if declined := lately.exclude(campaign__in=his).select_related("campaign"):
        yield Panel("people/_declined.html", {"applications": declined})
    if listed := list(open_to(user)[: LISTED_CAMPAIGNS + 1]):
        rows = with_applications(user, listed[:LISTED_CAMPAIGNS])
        context = {"rows": rows, "has_more": len(listed) > LISTED_CAMPAIGNS}
        yield Panel("people/_open_campaigns.html", context)


def _abandoned() -> list[tuple[Campaign, QuerySet[Membership]]]:
    """The campaigns whose masters are away, each with the players who could take over."""
    watched = Campaign.objects.exclude(masters_away_days=None).filter(ended_at=None)
    return [
        (campaign, campaign.seats.active().filter(role=Membership.Role.PLAYER))
        for campaign in watched
        if is_abandoned(campaign, timezone.now())
    ]
