"""A master's one screen for a live event."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.battles.kinds import kind_of, result_of, title_of
from campaign.battles.models import Battle
from campaign.battles.rights import may_rule
from campaign.battles.views.shared import find_battle
from campaign.core.access import for_masters, turn_of
from campaign.core.automation import automated_sides
from campaign.core.forms import SeenForm
from campaign.core.models import Campaign, Membership, Turn
from campaign.core.refusals import Refusal, cleaned, shown_on, status_of
from campaign.grid.actions import live, squads
from campaign.grid.actions.editing import live_reason
from campaign.grid.battles import field_of, report_of
from campaign.grid.forms.report import ReportForm
from campaign.grid.forms.review import ReinforcementsForm
from campaign.grid.models import ranks
from campaign.grid.table import table_context
from campaign.grid.views.shared import done, on_a_grid, squad_in
from campaign.orders.sheets import ready_sides
from campaign.rules.grid import Rank


class OfficerForm(SeenForm):
    rank = forms.TypedChoiceField(choices=ranks, coerce=Rank, empty_value=None, required=False)


@for_masters
@on_a_grid
def console(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign, turn = master.campaign, turn_of(master)
    ready = ready_sides(turn) | automated_sides(campaign)
    battles = [battle for battle in turn.battles.with_parties() if may_rule(master, battle)]
    by_dice = campaign.overdue == Campaign.Overdue.DICE
    context = table_context(master, request.GET.get("squad")) | {
        "is_console": True,
        "sides": [(side, side.key in ready) for side in campaign.sides.filter(is_out=False)],
        "battles": [_battle_entry(battle) for battle in battles if battle.may_be_ruled_on],
        "ranks": [*ranks(), ("", _("No officer"))],
        "reinforcements": ReinforcementsForm(campaign),
        "reason": live_reason(),
        "unplayed": Campaign.Overdue.DICE if by_dice else Campaign.Overdue.CARRY,
        "question": _before_resolving(turn, by_dice),
    }
    return render(request, "grid/console.html", context)


def _before_resolving(turn: Turn, by_dice: bool) -> str:
    if turn.phase == Turn.Phase.ORDERS:
        return _("Play the orders given so far?")
    cells = [b.place for b in turn.battles.open().with_parties() if not b.has_reports]
    if not cells:
        return _("Close the turn? Reports that await confirmation stand as they are.")
    if by_dice:
        text = _("No result yet in %(cells)s. Let the dice decide, and close the turn?")
    else:
        text = _("No result yet in %(cells)s. Carry the fighting over, and close the turn?")
    return text % {"cells": ", ".join(cells)}


def _battle_entry(battle: Battle) -> dict[str, Any]:
    form = ReportForm(field_of(battle), report_of(battle), auto_id=f"{battle.key}-%s")
    return {"battle": battle, "title": title_of(battle), "form": form, "result": result_of(battle)}


@for_masters
@on_a_grid
@require_POST
def result(request: HttpRequest, master: Membership, battle_key: str) -> HttpResponse:
    battle = find_battle(master, battle_key)
    form = ReportForm(field_of(battle), None, data=request.POST, auto_id=f"{battle.key}-%s")
    cleaned(form)
    if not may_rule(master, battle):
        raise Refusal(_("You have a stake in this battle, so another master rules on it."))
    with shown_on(form):
        live.enter_result(master, battle, request.POST.get("seen", ""), form.value())
        return done(request, _("The battle is settled."))
    # The form now shows and names the report that stands, so that a second tap goes through.
    entry = _battle_entry(battle) | {"form": form}
    if battle.has_reports:
        entry["outcome"] = kind_of(battle).outcome(battle, None)
    context = {"campaign": master.campaign, "entry": entry}
    return render(request, "grid/_result.html", context, status=status_of(form))


@for_masters
@on_a_grid
@require_POST
def appoint(request: HttpRequest, master: Membership, slug: str) -> HttpResponse:
    squads.appoint(master, squad_in(master, slug), **cleaned(OfficerForm(request.POST)))
    return done(request, _("Done."))


@for_masters
@on_a_grid
@require_POST
def reinforce(request: HttpRequest, master: Membership, slug: str) -> HttpResponse:
    more = {kind: int(kind in request.POST) for kind in ("soldiers", "virtual")}
    squads.reinforce(master, squad_in(master, slug), **more)
    return done(request)


@for_masters
@on_a_grid
@require_POST
def bring_in(request: HttpRequest, master: Membership) -> HttpResponse:
    form = ReinforcementsForm(master.campaign, data=request.POST)
    cleaned(form)
    squads.save(master, form.squad())
    return done(request, _("Done."))


@for_masters
@on_a_grid
@require_POST
def mail_off(request: HttpRequest, master: Membership) -> HttpResponse:
    live.turn_mail_off(master)
    return done(request)
