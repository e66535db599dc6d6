"""What this app puts on other apps' pages."""

from collections.abc import Iterator

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core.models import Campaign, Membership
from campaign.core.registry import DeskItem, Link, Panel
from campaign.people.models import Application, Invitation
from campaign.people.news import application_title

LISTED_CAMPAIGNS = 50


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
    for application in waiting.select_related("user", "side"):
        yield DeskItem(
            title=application_title(application),
            detail=application.note,
            url=campaign.url("people:application", application.key),
            icon="user-plus",
        )


def home_panels(seat: Membership) -> Iterator[Panel]:
    campaign = seat.campaign
    if seat.side is not None and seat.side.is_out and campaign.is_under_way:
        yield Panel("people/_side_is_out.html", {"campaign": campaign})


def lobby_panels(user: User) -> Iterator[Panel]:
    his = user.seats.active().values("campaign")
    confirmed = EmailAddress.objects.filter(user=user, verified=True).values("email")
    invited = Invitation.objects.open().filter(address__in=confirmed).exclude(campaign__in=his)
    if invited:
        yield Panel("people/_invited.html", {"invitations": invited})
    listed = campaigns_taking_applications().exclude(pk__in=his)[:LISTED_CAMPAIGNS]
    if listed:
        applications = {each.campaign_id: each for each in user.applications.all()}
        rows = [(campaign, applications.get(campaign.pk)) for campaign in listed]
        yield Panel("people/_open_campaigns.html", {"rows": rows})


def campaigns_taking_applications() -> QuerySet[Campaign]:
    return Campaign.objects.filter(takes_applications=True).exclude(status=Campaign.Status.ENDED)
