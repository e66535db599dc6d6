from functools import partial
from typing import Any

from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core import registry
from campaign.core.access import for_masters, turn_of
from campaign.core.automation import automated_sides, awaited_sides
from campaign.core.forms import ReasonForm
from campaign.core.knowledge import view_of
from campaign.core.models import MASTERS, Campaign, Membership, Turn
from campaign.core.pages import act_page, posted
from campaign.core.registry import Group, Link
from campaign.core.rulesets import turn_ruleset_of
from campaign.core.schedule import after_pause
from campaign.notifications.actions.choosing import dismiss_desk
from campaign.orders.sheets import ready_sides, silent_sides
from campaign.people.roster import Roster
from campaign.turns import hooks
from campaign.turns.actions import mastering
from campaign.turns.forms import EndForm, ExtendForm, PauseForm, ResolveForm
from campaign.ui.times import when_text

LOG_LINES = 8


@for_masters
def desk(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    if "HX-Request" not in request.headers:  # A forgotten tab goes on polling.
        dismiss_desk(master)
    tools = registry.links_of(registry.desk_tools, master)
    context = {
        "campaign": campaign,
        "turn": campaign.turn,
        "items": hooks.waiting_for(master),
        "sides": _sides(campaign),
        "tools": [tool for tool in tools if tool.group is None],
        "folds": _folds(campaign, tools),
        # The log may hold secrets, so a master who plays has to go and ask for it.
        "log": [] if master.side else campaign.log.select_related("actor")[:LOG_LINES],
    }
    return render(request, "turns/desk.html", context)


def _folds(campaign: Campaign, tools: list[Link]) -> list[dict[str, Any]]:
    """The tools that are seldom needed. A fold is open at the time when its tools are."""
    folds = [
        (Group.SET_UP, _("Setting up"), campaign.is_in_setup),
        (Group.REPAIR, _("Mend a mistake"), False),
        (Group.ENDING, _("End of the season"), campaign.has_ended),
    ]
    return [
        {"title": title, "tools": held, "is_open": is_open}
        for group, title, is_open in folds
        if (held := [tool for tool in tools if tool.group is group])
    ]


def _sides(campaign: Campaign) -> list[dict[str, Any]]:
    turn, standing = campaign.turn, Q(misses__turn__superseded_at=None)
    takes_orders = turn and turn.phase == Turn.Phase.ORDERS and campaign.is_under_way
    ready = ready_sides(turn) if turn and takes_orders else ()
    silent = silent_sides(turn) if turn and takes_orders else ()
    roster, automated = Roster(campaign), automated_sides(campaign)
    awaited = awaited_sides(campaign) if takes_orders else ()
    sides = campaign.sides.annotate(
        missed=Count("misses", filter=standing),
        last_missed=Max("misses__turn__number", filter=standing),
    )
    return [
        {
            "side": side,
            "players": roster.of_side(side),
            "is_automated": side.key in automated,
            "is_awaited": takes_orders and not side.is_out and side.key not in automated,
            "is_idle": takes_orders and side.key not in awaited,
            "is_ready": side.key in ready,
            "is_silent": side.key in silent,
        }
        for side in sides.order_by("pk")
    ]


@for_masters
def whole_map(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign, turn = master.campaign, turn_of(master)
    picture = turn_ruleset_of(campaign).picture(campaign, view_of(turn, MASTERS))
    context = {"campaign": campaign, "turn": turn, "picture": picture}
    return render(request, "turns/whole_map.html", context)


def _act(request: HttpRequest, master: Membership, *args: Any, **words: Any) -> HttpResponse:
    campaign = master.campaign
    return act_page(request, *args, about=campaign.name, back=campaign.url("turns:desk"), **words)


@for_masters
def resolve(request: HttpRequest, master: Membership) -> HttpResponse:
    turn = turn_of(master)
    if turn.phase == Turn.Phase.ORDERS:
        explanation = _("The orders saved so far are played, and troops without an order hold.")
    else:
        explanation = _("Reports that await confirmation stand as they are, and the turn closes.")
    form, act = ResolveForm(turn, **posted(request)), partial(mastering.resolve_now, master)
    title = _("Resolve now")
    return _act(request, master, form, act, title=title, button=title, explanation=explanation)


@for_masters
def extend(request: HttpRequest, master: Membership) -> HttpResponse:
    turn = turn_of(master)
    form = ExtendForm(turn, **posted(request))
    act = partial(mastering.extend, master, mastering.phase_key(turn))
    return _act(request, master, form, act, title=_("Move the deadline"))


@for_masters
def pause(request: HttpRequest, master: Membership) -> HttpResponse:
    form, act = PauseForm(**posted(request)), partial(mastering.pause, master)
    explanation = _("The clock stops. Players can still save orders and send reports.")
    return _act(request, master, form, act, title=_("Pause"), explanation=explanation)


@for_masters
def resume(request: HttpRequest, master: Membership) -> HttpResponse:
    form, act = ReasonForm(**posted(request)), partial(mastering.resume, master)
    explanation = _("The deadlines move on, to make up for the pause.")
    campaign = master.campaign
    if campaign.paused_at and campaign.turn and campaign.turn.deadline:
        until = when_text(after_pause(campaign, campaign.turn.deadline, timezone.now()))
        explanation = _("If you resume now, the deadline will be %(time)s.") % {"time": until}
    return _act(request, master, form, act, title=_("Resume"), explanation=explanation)


@for_masters
def end(request: HttpRequest, master: Membership) -> HttpResponse:
    form, act = EndForm(master.campaign, **posted(request)), partial(mastering.end, master)
    explanation = _("Open battles are not fought, and every secret is shown to all for good.")
    title = _("End the campaign")
    return _act(request, master, form, act, title=title, button=title, explanation=explanation)


@for_masters
@require_POST
def retry(request: HttpRequest, master: Membership) -> HttpResponse:
    mastering.retry(master)
    return redirect(master.campaign.url("turns:desk"))
