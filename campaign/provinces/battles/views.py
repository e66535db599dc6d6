from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaign.battles.kinds import full_title
from campaign.battles.views.masters import judged_battle
from campaign.core.access import for_masters
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.provinces.battles import actions, records
from campaign.provinces.battles.forms import WoundedForm


@for_masters
def wounded(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = judged_battle(master, battle_key)
    if battle.kind != records.KIND or any(party.is_unaware for party in battle.parties.all()):
        raise Http404
    form = WoundedForm(battle, **posted(request))

    def act(reason: str, **fields: Any) -> None:
        actions.set_wounded(master, battle, form.numbers(), reason)

    return act_page(
        request,
        form,
        act,
        title=_("Set the number of wounded"),
        about=full_title(battle),
        back=battle.ruling_url,
        explanation=_(
            "So many of the fallen return, where the rules let any return. "
            "For a regiment left empty the dice are rolled."
        ),
    )
