from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaign.core.access import for_masters
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.setup.actions import sides
from campaign.setup.actions.editing import Edit
from campaign.setup.forms.sides import LateSideForm
from campaign.setup.latecomers import Landing


@for_masters
def add_side(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    if campaign.is_in_setup:
        raise Http404
    form = LateSideForm(campaign, **posted(request))

    def act(name: str, reason: str, provinces: int = 1, capital: str = "", race: str = "") -> None:
        landing = Landing(capital=capital, provinces=provinces, race=race)
        sides.add_late(Edit(master, reason), name, landing)

    return act_page(
        request,
        form,
        act,
        title=_("Add a side"),
        about=campaign.name,
        back=campaign.url("people:list") + "#invite",
        explanation=_(
            "The side enters at once, with what a side usually starts with, and everyone is told. "
            "It cannot be removed later. Invite its players next."
        ),
        button=_("Add a side"),
    )
