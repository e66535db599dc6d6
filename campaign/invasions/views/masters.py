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
from campaign.invasions import news
from campaign.invasions.actions import opening, ruling
from campaign.invasions.forms.acts import (
    EndForm,
    ExtendForm,
    OpeningForm,
    SettleGarrisonsForm,
    UndoForm,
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
    last = invasion.results.standing().last()
    if last is None:
        return redirect(invasion)
    form = UndoForm(initial={"seen": last.key}, **posted(request))
    explanation = _(
        "“%(result)s” is struck out, and the tracker goes back to before it. "
        "A battle is then reported anew. The reason is shown on the tracker."
    ) % {"result": news.result_text(invasion, last)}
    return _act(
        request, master, invasion, _("Undo the last result"), form, ruling.undo, explanation
    )


@for_masters
def settle_garrisons(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    initial = {"garrisons": invasion.ladder.rules.garrisons}
    form = SettleGarrisonsForm(initial=initial, **posted(request))
    return _act(request, master, invasion, _("Set the garrisons"), form, ruling.settle_garrisons)


@for_masters
def extend(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    initial = {"seen": invasion.step_key, "until": invasion.due_at}
    form = ExtendForm(initial=initial, **posted(request))
    return _act(request, master, invasion, _("Move the deadline"), form, ruling.extend)


@for_masters
def end(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion, form = find_invasion(master, invasion_key), EndForm(**posted(request))
    explanation = _("The reason is shown on the tracker.")
    return _act(request, master, invasion, _("End the invasion"), form, ruling.end, explanation)


@for_masters
def terms(request: HttpRequest, master: Membership, invasion_key: str) -> HttpResponse:
    invasion = find_invasion(master, invasion_key)
    form = TermsForm(invasion, **posted(request))
    explanation = _("They hold for this invasion, from its next step on.")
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
