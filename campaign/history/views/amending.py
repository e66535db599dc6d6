from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles.kinds import full_title, kind_of, result_of
from campaign.battles.models import Battle
from campaign.battles.rights import judges_of, may_rule
from campaign.battles.views.shared import draft_for, party_at
from campaign.core.access import for_masters
from campaign.core.forms import SeenForm
from campaign.core.models import MASTERS, Campaign, Membership, Turn
from campaign.core.pages import posted
from campaign.core.refusals import Refusal, cleaned, explain, shown_on, status_of
from campaign.history.actions import amending
from campaign.history.forms import AmendedVerdictForm, ToldReasonForm, amendments_of
from campaign.history.models import Amendment
from campaign.history.views.replay import chronicle_page
from campaign.rules.errors import RuleError


def _battle(master: Membership, battle_key: str) -> Battle:
    battle = get_object_or_404(amending.amendable(master.campaign), key=battle_key)
    if not may_rule(master, battle):
        raise PermissionDenied
    return battle


def _as_drafted(battle: Battle) -> Battle:
    return amending.filed_result_of(amending.draft_of(battle)).upon(battle)


def _back(battle: Battle) -> str:
    return battle.campaign.url("history:amend", battle.key)


@for_masters
def amendable(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    context = chronicle_page(request, master, amending.amendable(campaign))
    drafts = Amendment.objects.filter(battle__campaign=campaign, applied_in=None)
    masters = list(campaign.seats.masters())
    drafted = set(drafts.values_list("battle", flat=True))
    for entry in context["entries"]:
        battle = entry["battle"]
        entry["has_draft"] = battle.pk in drafted
        entry["may_amend"] = master in judges_of(battle, masters)
        # A master who plays is not shown how others' battles went unasked.
        entry["is_hidden"] = master.sight != MASTERS and not battle.is_known_to(master)
    return render(request, "history/amendable.html", context | {"campaign": campaign})


@for_masters
def amend(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    campaign, battle = master.campaign, _battle(master, battle_key)
    draft = amending.draft_of(battle)
    form = ToldReasonForm(amending.seen_key(campaign, draft), **posted(request))
    if form.is_valid():
        with shown_on(form):
            amending.apply(master, battle, **form.cleaned_data)
            messages.success(request, _("The adjustment is applied, and the sides are told."))
            return redirect(campaign.url("turns:desk"))
        form.has_been_warned()
    return _amend_page(request, campaign, battle, form, AmendedVerdictForm(_as_drafted(battle)))


def _amend_page(
    request: HttpRequest,
    campaign: Campaign,
    battle: Battle,
    form: ToldReasonForm,
    verdict_form: AmendedVerdictForm,
) -> HttpResponse:
    draft, amended, kind = amending.draft_of(battle), _as_drafted(battle), kind_of(battle)
    parties = list(battle.parties.all())
    context: dict[str, Any] = {
        "campaign": campaign,
        "battle": battle,
        "title": full_title(battle),
        "form": form,
        "has_draft": draft.pk is not None,
        "may_apply": campaign.turn is not None and campaign.turn.phase == Turn.Phase.ORDERS,
        "halves": parties if kind.in_halves else parties[:1],
        "in_halves": kind.in_halves,
        "recorded": result_of(battle),
        "amended": kind.assess(amended),
        "outcome": kind.outcome(amended, None),
        "verdict_form": verdict_form,
        "drafts_seen": verdict_form.initial["seen"],
    }
    if draft.pk is not None:
        try:
            context["changes"] = amending.reckon(campaign, draft)[1]
        except (Refusal, RuleError) as error:
            context["obstacle"] = explain(error)
    status = max(status_of(form), status_of(verdict_form))
    return render(request, "history/amend.html", context, status=status)


@for_masters
def report(request: HttpRequest, master: Membership, battle_key: str, index: int) -> HttpResponse:
    battle = _as_drafted(_battle(master, battle_key))
    party = party_at(battle, index)
    form = kind_of(battle).report_form(party, posted(request), draft_for(party).report)
    guard = SeenForm(**posted(request)).watch(battle, amendments_of)
    if form.is_valid() and guard.is_valid():
        with shown_on(form), guard.as_seen():
            amending.draft_report(master, party, form.value())
            return redirect(_back(battle))
    context = {
        "title": full_title(battle),
        "party": party,
        "form": form,
        "guard": guard,
        "back": _back(battle),
    }
    return render(request, "history/amend_report.html", context, status=status_of(form))


@for_masters
@require_POST
def verdict(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = _battle(master, battle_key)
    form = AmendedVerdictForm(battle, **posted(request))
    if not form.is_valid():
        raise Refusal(_("That verdict cannot be given for this battle."))
    with shown_on(form), form.as_seen():
        amending.draft_verdict(master, battle, form.verdict())
        return redirect(_back(battle))
    form.has_been_warned()
    applying = ToldReasonForm(amending.seen_key(master.campaign, amending.draft_of(battle)))
    return _amend_page(request, master.campaign, battle, applying, form)


@for_masters
@require_POST
def discard(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = _battle(master, battle_key)
    form = SeenForm(request.POST).watch(battle, amendments_of)
    cleaned(form)
    with form.as_seen():
        amending.discard(master, battle)
    return redirect(_back(battle))
