from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core.models import Membership
from campaign.core.registry import Link


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    if not campaign.is_in_setup:
        yield Link(
            label=_("Gazette"), url=campaign.url("gazette:front"), icon="newspaper", order=45
        )


def desk_tools(master: Membership) -> Iterator[Link]:
    url = master.campaign.url("gazette:settings")
    yield Link(label=_("Gazette and public page"), url=url, icon="globe", order=35)


def personal_data(user: User) -> dict[str, Any]:
    honours = user.honours.values_list("campaign__name", "title", "points", "reason")
    keys = ("campaign", "title", "points", "reason")
    return {"honours": [dict(zip(keys, row, strict=True)) for row in honours]}
