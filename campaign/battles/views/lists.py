"""Army lists: those of a battle, and those that a person keeps."""

from typing import Any, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.audience import for_signed_in
from accounts.models import User
from campaign.battles import army_lists
from campaign.battles.actions import mustering
from campaign.battles.kinds import kind_of, title_of
from campaign.battles.list_forms import BattleListForm, ListForm
from campaign.battles.models import ArmyList
from campaign.battles.views.players import played_party
from campaign.battles.views.shared import find_battle
from campaign.core.access import for_own_side
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import shown_on, status_of


@for_own_side
def send_list(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    battle = party.battle
    if request.method != "POST" and not army_lists.may_send(seat, battle):
        return redirect(battle)
    initial = {"seen": mustering.fingerprint_of(seat, battle)}
    form = BattleListForm(cast(User, request.user), initial=initial, **posted(request))

    def send(keep: bool, seen: str, **others: Any) -> None:
        mustering.send(seat, battle, form.reading(), keep, seen)

    words = [_("Your opponent sees it once both of you have sent a list, or the battle is over.")]
    if any(each.is_shown for each in army_lists.lists_in(battle)):
        words = [_("The lists have been shown, so your opponent will see that this one is new.")]
    if (points := kind_of(battle).list_limit(party)) is not None:
        words.insert(0, _("Your points at the table: %(points)s.") % {"points": points})
    return act_page(
        request,
        form,
        send,
        title=_("Army list"),
        about=title_of(battle),
        explanation=" ".join(words),
        button=_("Attach"),
        back=f"{battle.get_absolute_url()}#lists",
    )


@for_own_side
@require_POST
def withdraw_list(request: HttpRequest, seat: Membership, list_key: str) -> HttpResponse:
    found = get_object_or_404(ArmyList, party__battle__campaign=seat.campaign, key=list_key)
    battle = find_battle(seat, found.party.battle.key)
    if not any(found in brought.lists for brought in army_lists.lists_by_party(seat, battle)):
        raise Http404
    mustering.withdraw(seat, found)
    return redirect(battle)


@for_signed_in
def kept_lists(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if key := request.POST.get("remove"):
        mustering.forget_list(user, key)
        return redirect(request.path)
    form = ListForm(user, **posted(request))
    if form.is_valid():
        with shown_on(form):
            mustering.keep_list(user, form.reading())
            messages.success(request, _("Done."))
            return redirect(request.path)
    context = {"form": form, "lists": user.kept_lists.all(), "most": army_lists.LISTS_KEPT}
    return render(request, "battles/kept_lists.html", context, status=status_of(form))
