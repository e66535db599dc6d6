from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from campaign.core.models import Membership
from campaign.core.registry import Group, Link


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    if campaign.is_in_setup:
        return
    pages = [
        (_("Gazette"), "gazette:front"),
        (pgettext("of a league", "Standings"), "gazette:standings"),
    ]
    if campaign.has_ended:
        pages.append((_("The whole story"), "gazette:story"))
    for order, (label, route) in enumerate(pages, start=45):
        url = campaign.url(route)
        yield Link(label=label, url=url, icon="newspaper", order=order, group=Group.NEWS)


def desk_tools(master: Membership) -> Iterator[Link]:
    url = master.campaign.url("gazette:settings")
    yield Link(
        label=_("Gazette and public page"), url=url, icon="globe", order=60, group=Group.SET_UP
    )


def personal_data(user: User) -> dict[str, Any]:
    honours = user.honours.values_list("campaign__name", "title", "points", "reason")
    keys = ("campaign", "title", "points", "reason")
    return {"honours": [dict(zip(keys, row, strict=True)) for row in honours]}
