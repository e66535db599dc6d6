"""Links to the wizard's pages from the lobby, a campaign's home and the desk."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signup import may_start_campaigns
from campaign.core.models import Membership
from campaign.core.registry import DeskItem, Group, Link, Panel
from campaign.map.models import Atlas
from campaign.setup import wizards
from campaign.setup.actions import archiving


def lobby_panels(user: User) -> Iterator[Panel]:
    if may_start_campaigns(user):
        yield Panel("setup/_lobby.html")
    archived = user.seats.active().filter(campaign__archived_at__isnull=False)
    if archived.exists() or archiving.deletable_by(user).exists():
        yield Panel("setup/_archive_link.html")


def home_panels(seat: Membership) -> Iterator[Panel]:
    if seat.is_master and seat.campaign.is_in_setup:
        yield Panel("setup/_home.html", {"campaign": seat.campaign})
    if seat.campaign.archived_at:
        yield Panel("setup/_archived.html", {"seat": seat})


def desk_items(master: Membership) -> Iterator[DeskItem]:
    if master.campaign.is_in_setup:
        url = master.campaign.url(wizards.START.route)
        yield DeskItem(title=_("Finish the set-up and start the campaign"), url=url, icon="flag")


def desk_tools(master: Membership) -> Iterator[Link]:
    campaign = master.campaign
    if campaign.archived_at:
        yield Link(label=_("Bring it back"), url=reverse("setup:archived"), icon="layers", order=1)
        return
    if not campaign.is_in_setup:
        url = campaign.url("setup:archive")
        yield Link(
            label=_("Archive the campaign"), url=url, icon="layers", order=99, group=Group.ENDING
        )
    if not campaign.is_in_setup and master.user and may_start_campaigns(master.user):
        url = campaign.url("setup:next_season")
        yield Link(
            label=_("Start the next season"),
            url=url,
            icon="skip-forward",
            order=98,
            group=Group.ENDING,
        )
    if campaign.has_ended:
        return
    if wizards.has_step(campaign, wizards.MAP) and Atlas.objects.filter(campaign=campaign).exists():
        url = campaign.url("setup:editor")
        yield Link(label=_("Map editor"), url=url, icon="pencil", order=40, group=Group.SET_UP)
    for order, step in enumerate(wizards.wizard_of(campaign).pages, 41):
        if step.icon:
            url = campaign.url(step.route)
            yield Link(
                label=str(step.label), url=url, icon=step.icon, order=order, group=Group.SET_UP
            )


def links(seat: Membership) -> Iterator[Link]:
    yield Link(label=_("Rules"), url=seat.campaign.url("setup:rules"), icon="book-open", order=90)
