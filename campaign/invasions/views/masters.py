from collections.abc import Callable
from functools import partial

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core.access import for_masters, only_in
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.invasions import consequences
from campaign.invasions.actions import opening, ruling
from campaign.invasions.forms.acts import (
    CallingOffForm,
    EndForm,
    ExtendForm,
    OpeningForm,
    SettleGarrisonsForm,
)
from campaign.invasions.forms.terms import TermsForm
from campaign.invasions.league import RULESET
from campaign.invasions.models import Invasion
from campaign.invasions.views.shared import find_invasion


@for_masters
@only_in(RULESET)
def open_invasion(request: HttpRequest, master: Membership) -> HttpResponse:
    form = OpeningForm(master.campaign, **posted(request))
    act: Callable[..., Invasion] = (
        opening.open_on_the_map if form.is_on_a_map else opening.open_invasion
    )
    back = master.campaign.url("invasions:list")
    return act_page(request, form, partial(act, master), title=_("Open an invasion"), back=back)


@for_masters
def undo(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    last = invasion.last_result_key()
    if not last and request.method != "POST":
        return redirect(invasion)
    form = CallingOffForm(invasion, **posted(request))
    act, explanation = partial(ruling.undo, seen=last), consequences.of_undoing(invasion)
    return _act(request, master, invasion, _("Undo the last result"), form, act, explanation)


@for_masters
def settle_garrisons(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    initial = {"garrisons": invasion.ladder.rules.garrisons}
    form = SettleGarrisonsForm(invasion, initial=initial, **posted(request))
    return _act(request, master, invasion, _("Set the garrisons"), form, ruling.settle_garrisons)


@for_masters
def extend(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    form, act = (
        ExtendForm(invasion, **posted(request)),
        partial(ruling.extend, seen=invasion.step_key),
    )
    return _act(request, master, invasion, _("Move the deadline"), form, act)


@for_masters
def end(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    form, explanation = EndForm(invasion, **posted(request)), consequences.of_ending(invasion)
    return _act(request, master, invasion, _("End the invasion"), form, ruling.end, explanation)


@for_masters
def terms(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    form = TermsForm(invasion, **posted(request))
    explanation = _(
        "They hold for this invasion, from its next step on. An open battle is played as briefed."
    )
    return _act(request, master, invasion, _("Pace and rules"), form, ruling.set_terms, explanation)


@for_masters
@require_POST
def publish(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    ruling.publish(master, invasion, is_public="withdraw" not in request.POST)
    return redirect(f"{invasion.get_absolute_url()}#sharing")


def _act(
    request: HttpRequest,
    master: Membership,
    invasion: Invasion,
    title: str,
    form: Form,
    act: Callable[..., object],
    explanation: str = "",
) -> HttpResponse:
    return act_page(
        request,
        form,
        partial(act, master, invasion),
        title=title,
        about=str(invasion),
        explanation=explanation,
        back=invasion.get_absolute_url(),
    )
