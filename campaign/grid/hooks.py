"""The grid's links in the campaign's navigation and on the desk."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.core.models import Membership
from campaign.core.registry import Group, Link
from campaign.grid.storage import KEY


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    if campaign.ruleset != KEY or not seat.is_master:
        return
    if campaign.is_in_setup:
        yield Link(label=_("The review"), url=campaign.url("grid:review"), icon="flag", order=5)
    elif campaign.is_under_way:
        url = campaign.url("grid:console")
        yield Link(label=_("Console"), url=url, icon="megaphone", order=5)


def desk_tools(master: Membership) -> Iterator[Link]:
    campaign = master.campaign
    if campaign.ruleset != KEY:
        return
    url = campaign.url("grid:review")
    yield Link(
        label=_("The board and squads"), url=url, icon="grid-3x3", order=40, group=Group.SET_UP
    )
    tools = [(_("Sign-in cards"), "grid:cards", "key-round")]
    if campaign.turn is not None:
        tools.append((_("Projector"), "grid:projector", "maximize"))
    for label, route, icon in tools:
        yield Link(label=label, url=campaign.url(route), icon=icon, order=5)
