"""Who plays a battle, when and where."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from campaign.battles import meetings
from campaign.battles.actions import handing, meeting
from campaign.battles.forms import GuestForm, MeetingForm
from campaign.battles.kinds import title_of
from campaign.battles.models import Battle
from campaign.battles.views.players import played_party
from campaign.core.access import for_own_side
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import Refusal, shown_on, status_of
from campaign.people.availability import Availability


@for_own_side
def propose(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    battle = party.battle
    towns = Availability(seat.campaign, battle.due_at).shared_towns(seat, party.opposing_players)
    initial = {"at": battle.meet_at, "place": battle.meet_place or next(iter(towns), "")}
    return act_page(
        request,
        MeetingForm(initial=initial, **posted(request)).watch(battle, _meeting_of),
        lambda at, place: meeting.propose(seat, battle, at, place),
        title=gettext("Propose a date"),
        about=title_of(battle, seat),
        back=battle.get_absolute_url() + "#meeting",
        explanation=gettext("Once your opponent agrees, the game appears in your calendars."),
        button=gettext("Propose a date"),
    )


def _meeting_of(battle: Battle) -> object:
    """A new proposal replaces the last one, and voids any agreement to it."""
    return meetings.proposal_of(battle), [party.agrees_to_meet for party in battle.parties.all()]


@for_own_side
@require_POST
def answer(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    battle = played_party(seat, battle_key).battle
    act = meeting.call_off if "call_off" in request.POST else meeting.agree
    act(seat, battle, request.POST.get("seen", ""))
    return redirect(battle.get_absolute_url() + "#meeting")


@for_own_side
def hand_over(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    party = played_party(seat, battle_key)
    battle = party.battle
    if chosen := request.POST.get("hand") or request.POST.get("bring"):
        other = next((each for each in seat.campaign.seats.active() if each.key == chosen), None)
        if other is None:
            raise Refusal(gettext("That person is no longer in the campaign."))
        act = handing.hand_over if "hand" in request.POST else handing.bring_along
        act(seat, battle, other)
        messages.success(request, gettext("Done."))
        # A stand-in who hands the battle on can no longer open it.
        still_sees = act is handing.bring_along or seat.side_id == (party.side_id or 0)
        return redirect(battle if still_sees else seat.campaign)
    form = GuestForm(initial={"name": party.guest}, **posted(request))
    form.watch(party, lambda party: party.guest)
    if form.is_valid():
        with shown_on(form), form.as_seen():
            handing.name_guest(seat, battle, form.cleaned_data["name"])
            return redirect(battle)
    known, opponents = Availability(seat.campaign, battle.due_at), party.opposing_players

    def described(seats: list[Membership]) -> list[dict[str, Any]]:
        return [
            {"seat": s, "is_away": known.is_away(s), "towns": known.shared_towns(s, opponents)}
            for s in seats
        ]

    context = {
        "battle": battle,
        "title": title_of(battle, seat),
        "teammates": described(handing.teammates(party)),
        "stand_ins": described(handing.stand_ins(party)),
        "form": form,
    }
    return render(request, "battles/hand_over.html", context, status=status_of(form))
