from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.core.access import View, for_masters
from campaign.core.models import Membership
from campaign.setup import losses, wizards
from campaign.setup.wizards import WizardStep


def part_of(step: WizardStep, *, before_start: bool = False) -> Callable[[View], View]:
    """Guards a masters' page that exists only where the ruleset has this step."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, master: Membership, **kwargs: Any) -> HttpResponseBase:
            campaign = master.campaign
            if not wizards.has_step(campaign, step):
                raise Http404
            if before_start and not campaign.is_in_setup:
                messages.info(request, _("The campaign has already started."))
                return redirect(campaign.url("turns:desk"))
            try:
                return view(request, master, **kwargs)
            except losses.Unconfirmed as question:
                return _ask(request, master, step, question.losses)

        return for_masters(guarded)

    return decorate


def consent_in(request: HttpRequest) -> str:
    return request.POST.get("consent", "")


def _ask(
    request: HttpRequest, master: Membership, step: WizardStep, lost: losses.Losses
) -> HttpResponse:
    """Show what an act would destroy. Either answer sends the same form again."""
    sent = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in ("csrfmiddlewaretoken", "consent")
        for value in values
    ]
    context = {"losses": lost, "sent": sent, "declined": losses.DECLINED}
    return show(request, master, "setup/losses.html", step, status=409, **context)


def show(
    request: HttpRequest, master: Membership, template: str, step: WizardStep, /, **context: Any
) -> HttpResponse:
    """Render a page of the wizard. After a POST that means a refusal, so the status is 422."""
    campaign = master.campaign
    frame = {"campaign": campaign, "step": step, "in_setup": campaign.is_in_setup}
    frame["has_words"] = wizards.has_step(campaign, wizards.WORDS)
    frame["has_teams"] = wizards.has_step(campaign, wizards.TEAMS)
    status = context.pop("status", 422 if request.method == "POST" else 200)
    return render(request, template, frame | context, status=status)


def onward(request: HttpRequest, master: Membership, otherwise: str) -> HttpResponse:
    """Redirect after a save: to the step or page that the form asked for, or to `otherwise`."""
    campaign, wanted = master.campaign, request.POST.get("goto", "")
    for step in wizards.wizard_of(campaign).pages:
        if step.route == wanted:
            return redirect(campaign.url(step.route))
    if not campaign.is_in_setup:
        messages.success(request, _("Saved."))
    if wanted.isdecimal():
        query = request.GET.copy()
        query["page"] = wanted
        return redirect(f"{request.path}?{query.urlencode()}")
    return redirect(otherwise)


def next_url(master: Membership, step: WizardStep) -> str:
    campaign = master.campaign
    if campaign.is_in_setup:
        return campaign.url(wizards.wizard_of(campaign).after(step).route)
    return campaign.url("turns:desk")
