from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.core.models import Membership
from campaign.core.registry import Group, Link, Panel


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    if not campaign.is_in_setup:
        url = campaign.url("history:replay")
        yield Link(label=_("History"), url=url, icon="history", order=55, group=Group.NEWS)


def desk_tools(master: Membership) -> Iterator[Link]:
    campaign = master.campaign
    has_turns = campaign.turn is not None
    in_play = has_turns and campaign.is_under_way
    tools = [
        (in_play, _("Preview the resolution"), "history:preview", "dices", None),
        (in_play, _("Amend an old report"), "history:amendable", "pencil", Group.REPAIR),
        (has_turns, _("Roll back"), "history:roll_back", "rotate-ccw", Group.REPAIR),
        (True, _("Export the campaign"), "history:export", "download", Group.REPAIR),
    ]
    for order, (is_offered, label, route, icon, group) in enumerate(tools, start=70):
        if is_offered:
            yield Link(label=label, url=campaign.url(route), icon=icon, order=order, group=group)


def home_panels(seat: Membership) -> Iterator[Panel]:
    if seat.campaign.has_ended:
        yield Panel("history/_ended.html", {"campaign": seat.campaign})
