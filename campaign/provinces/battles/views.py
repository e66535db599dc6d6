from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles.kinds import full_title
from campaign.battles.views.masters import judged_battle
from campaign.battles.views.players import played_party
from campaign.core.access import for_masters, for_own_side
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import cleaned
from campaign.provinces.battles import actions, points_records, records
from campaign.provinces.battles.forms import WoundedForm
from campaign.provinces.battles.points_forms import RetreatForm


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


@for_own_side
@require_POST
def retreat(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    if party.battle.kind != points_records.KIND:
        raise Http404
    form = RetreatForm(party, data=request.POST)
    cleaned(form)
    with form.as_seen():
        actions.choose_retreat(seat, party.battle, form.retreat())
    messages.success(request, _("Saved."))
    return redirect(party.battle)
