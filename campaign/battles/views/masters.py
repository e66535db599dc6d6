from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles import hooks
from campaign.battles.actions import ruling
from campaign.battles.forms import MastersStoryForm, ReassignForm, VerdictForm
from campaign.battles.kinds import full_title, kind_of
from campaign.battles.models import Battle
from campaign.battles.rights import may_rule
from campaign.battles.views.shared import battle_context, find_battle, party_at, report_page
from campaign.core.access import for_masters
from campaign.core.forms import DeadlineForm, SeenReasonForm, posted_reason
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import go_back, shown_on, status_of


def judged_battle(master: Membership, battle_key: str) -> Battle:
    """The battle, if this master may rule on it."""
    battle = find_battle(master, battle_key)
    if not may_rule(master, battle):
        raise PermissionDenied
    return battle


@for_masters
def ruling_page(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = find_battle(master, battle_key)
    if not may_rule(master, battle):
        messages.info(request, _("You have a stake in this battle, so another master rules on it."))
        return redirect(battle)
    form = VerdictForm(battle, **posted(request))
    if form.is_valid():
        with shown_on(form):
            seen, reason = form.cleaned_data["seen"], form.cleaned_data["reason"]
            ruling.give_verdict(master, battle, seen, form.verdict(), reason)
            return redirect(battle.ruling_url)
        form.has_been_warned()
    kind = kind_of(battle)
    context = battle_context(battle, None) | {
        "form": form,
        "may_wait": kind.may_wait(battle),
        "need": hooks.need_of(battle),
        "accept_button": hooks.accept_button(battle),
        "briefings": [(party, kind.briefing(party)) for party in battle.parties.all()],
        "extras": kind.extras(battle, master, for_master=True),
    }
    return render(request, "battles/ruling.html", context, status=status_of(form))


@for_masters
@require_POST
def approve(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = judged_battle(master, battle_key)
    reason = posted_reason(request)
    ruling.approve(master, battle, request.POST.get("seen", ""), reason)
    messages.success(request, _("The battle is settled."))
    return go_back(request, battle.ruling_url)


@for_masters
def enter_report(
    request: HttpRequest, master: Membership, battle_key: str, index: int
) -> HttpResponse:
    party = party_at(judged_battle(master, battle_key), index)
    if party.is_unaware:
        messages.error(request, _("This battle is not ready to be played yet."))
        return redirect(party.battle.ruling_url)

    def file_report(data: Any, story: dict[str, Any]) -> None:
        ruling.enter_report(master, party, data=data, **story)

    return report_page(request, party, MastersStoryForm, file_report, party.battle.ruling_url)


@for_masters
def reassign(request: HttpRequest, master: Membership, battle_key: str, index: int) -> HttpResponse:
    party = party_at(judged_battle(master, battle_key), index)
    return _act(
        request,
        party.battle,
        _("Who plays for %(party)s?") % {"party": party},
        ReassignForm(party, **posted(request)),
        partial(ruling.reassign, master, party),
    )


@for_masters
def extend(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = judged_battle(master, battle_key)
    form = DeadlineForm(initial={"until": battle.due_at}, **posted(request))
    form.watch(battle, lambda battle: battle.due_at)
    act = partial(ruling.extend, master, battle)
    return _act(request, battle, _("Move the deadline"), form, act)


@for_masters
def roll_dice(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = judged_battle(master, battle_key)
    act = partial(ruling.roll_dice, master, battle)
    warning = _("The dice decide the losses and the result at once, in place of any report.")
    return _act(request, battle, _("Settle by dice"), _over_reports(request, battle), act, warning)


@for_masters
def carry_over(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = judged_battle(master, battle_key)
    act = partial(ruling.carry_over, master, battle)
    if kind_of(battle).may_wait(battle):
        title = _("Carry over")
        warning = _("This turn goes on without the battle, which is played in the next one.")
        half = _("The report of %(party)s does not count now, and is kept as its draft for then.")
    else:
        title = _("Call the battle off")
        warning = _("This battle cannot wait for the next turn, so it is never played.")
        half = _("The report of %(party)s will not count.")
    halves = [half % {"party": each} for each in battle.parties.all() if each.report is not None]
    form = _over_reports(request, battle)
    return _act(request, battle, title, form, act, " ".join([warning, *halves]))


def _over_reports(request: HttpRequest, battle: Battle) -> SeenReasonForm:
    """The form of an act that sets the reports aside, which is refused if one has come since."""
    return SeenReasonForm(**posted(request)).watch(battle, lambda battle: battle.revision)


def _act(
    request: HttpRequest,
    battle: Battle,
    title: str,
    form: Form,
    act: Callable[..., object],
    explanation: str = "",
) -> HttpResponse:
    about, back = full_title(battle), battle.ruling_url
    return act_page(
        request, form, act, title=title, about=about, back=back, explanation=explanation
    )
