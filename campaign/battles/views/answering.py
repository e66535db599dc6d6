from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles.actions import answering
from campaign.battles.views.players import own_party
from campaign.core.access import for_own_side
from campaign.core.models import Membership


@for_own_side
@require_POST
def answer(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    battle = own_party(seat, battle_key).battle
    if "pass" in request.POST:
        answering.pass_on(seat, battle)
        messages.success(request, _("You have passed this battle on."))
        return redirect(seat.campaign)
    act = answering.take_on if "take" in request.POST else answering.accept
    act(seat, battle)
    return redirect(battle)
