from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles.kinds import result_of
from campaign.battles.news import line_up
from campaign.core.access import for_masters, for_members, for_own_side
from campaign.core.forms import ReasonForm
from campaign.core.models import Membership
from campaign.core.pages import act_page, page_of, posted
from campaign.core.refusals import shown_on, status_of
from campaign.friendlies.actions import arranging
from campaign.friendlies.forms import ChallengeForm, RecordForm
from campaign.friendlies.news import proposal_text
from campaign.friendlies.pairing import players_of
from campaign.friendlies.prizes import terms_text
from campaign.people.availability import Availability

PAGE_SIZE = 20


@for_members
def friendly_list(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    form = ChallengeForm(seat, **posted(request))
    if form.is_valid():
        with shown_on(form):
            friendly = arranging.challenge(seat, form.cleaned_data["opponent"])
            return redirect(friendly.battle or request.path)
    is_on = campaign.has_friendlies and campaign.is_under_way and not campaign.archived_at
    games = campaign.battles.friendlies().with_parties().order_by("-pk")
    page = page_of(request, games.counted(), PAGE_SIZE)
    context = {
        "campaign": campaign,
        "terms": terms_text(campaign),
        "form": form,
        "may_play": is_on and players_of(campaign).filter(pk=seat.pk).exists(),
        "proposals": _proposals(seat) if is_on else [],
        "open": [(each, line_up(each)) for each in games.open().filter(parties__players=seat)],
        "page": page,
        "played": [
            {
                "battle": each,
                "line_up": line_up(each),
                "result": result_of(each),
                "may_open": seat.is_master or each.is_known_to(seat),
            }
            for each in page
        ],
    }
    return render(request, "friendlies/list.html", context, status=status_of(form))


def _proposals(seat: Membership) -> list[dict[str, object]]:
    known = Availability(seat.campaign, None)
    return [
        {
            "friendly": each,
            "title": proposal_text(each, seat),
            "opponent": each.opponent_of(seat),
            "has_agreed": each.answer_of(seat),
            "towns": known.shared_towns(seat, [each.opponent_of(seat)]),
        }
        for each in seat.campaign.friendlies.proposed().of(seat).with_people()
    ]


@for_members
def record(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = RecordForm(seat, **posted(request))
    if form.is_valid():
        with shown_on(form):
            return redirect(arranging.record(seat, **form.cleaned_data))
    context = {
        "form": form,
        "title": _("Record a game"),
        "about": seat.campaign.name,
        "back": seat.campaign.url("friendlies:list"),
        "explanation": _("Your opponent is asked to confirm it, as with any battle."),
        "button": _("Send the report"),
    }
    return render(request, "core/act.html", context, status=status_of(form))


@for_own_side
@require_POST
def answer(request: HttpRequest, seat: Membership, friendly_key: str) -> HttpResponse:
    friendly = get_object_or_404(seat.campaign.friendlies.of(seat), key=friendly_key)
    back = seat.campaign.url("friendlies:list")
    if "decline" in request.POST:
        arranging.decline(seat, friendly)
        messages.success(request, _("This friendly is off."))
        return redirect(back)
    return redirect(arranging.accept(seat, friendly).battle or back)


@for_masters
def strike_out(request: HttpRequest, master: Membership, friendly_key: str) -> HttpResponse:
    friendly = get_object_or_404(master.campaign.friendlies.with_people(), key=friendly_key)
    return act_page(
        request,
        ReasonForm(**posted(request)),
        partial(arranging.strike_out, master, friendly),
        title=_("Strike the game out"),
        about=str(friendly),
        back=master.campaign.url("friendlies:list"),
        explanation=_("It leaves the records, and any coins that it earned are taken back."),
    )
