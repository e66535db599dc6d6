"""What chat and push put on other apps' pages."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core.models import Membership
from campaign.core.registry import DeskItem, Group, Link, Panel
from campaign.notifications.actions.connecting import off_text
from campaign.notifications.models import Channel


def desk_tools(master: Membership) -> Iterator[Link]:
    url = master.campaign.url("notifications:groups")
    yield Link(
        label=_("The club's chat"), url=url, icon="messages-square", order=61, group=Group.SET_UP
    )


def desk_items(master: Membership) -> Iterator[DeskItem]:
    for group in Channel.objects.filter(campaign=master.campaign_id).exclude(off_at=None):
        url = master.campaign.url("notifications:groups")
        yield DeskItem(title=off_text(group), detail=group.error, url=url, icon="messages-square")


def lobby_panels(user: User) -> Iterator[Panel]:
    if off := Channel.objects.filter(user=user).exclude(off_at=None):
        yield Panel("notifications/_switched_off.html", {"channels": off})
