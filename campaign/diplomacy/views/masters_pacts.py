"""Every pact, offer and gift on one page, and the masters' rulings on pacts."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.core.access import for_masters
from campaign.core.forms import SeenReasonForm
from campaign.core.models import Campaign, Membership
from campaign.core.pages import act_page, page_of, posted
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy.access import Reader
from campaign.diplomacy.actions import binding
from campaign.diplomacy.models import Deed, Offer
from campaign.diplomacy.pacts import standing, wording
from campaign.diplomacy.pacts.forms import DecreeForm

PER_PAGE = 30


@for_masters
@require_safe
def overview(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign, reader = master.campaign, Reader(master, as_master=True)
    rules = standing.rules_or_404(campaign)
    offers = Offer.objects.with_letters().filter(letter__in=reader.letters()).order_by("-pk")
    page = page_of(request, offers, PER_PAGE)
    deeds = standing.deeds_of(campaign).filter(standing.overseen_by(master))
    context = {
        "campaign": campaign,
        "rules": rules,
        "pacts": campaign.pacts.with_sides(),
        "deeds": standing.effective(deeds) if campaign.is_under_way else (),
        "page": page,
        "offers": [
            (each, wording.title(each.kind, each.turns), each.status_in(campaign)) for each in page
        ],
        "gifts": ruleset_of(campaign).gifts(master),
    }
    return render(request, "diplomacy/masters_pacts.html", context)


@for_masters
def decree(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    standing.rules_or_404(campaign)
    return act_page(
        request,
        DecreeForm(campaign, **posted(request)).watch(campaign, _all_terms),
        partial(binding.decree, master),
        title=_("Make a pact"),
        explanation=" ".join((_when(campaign), _("It replaces any pact between the two."))),
        back=campaign.url("diplomacy:masters_pacts"),
    )


@for_masters
def annul(request: HttpRequest, master: Membership) -> HttpResponse:
    return _ruling_page(request, master, binding.annul, _("End the pact"), _when(master.campaign))


@for_masters
def retract(request: HttpRequest, master: Membership) -> HttpResponse:
    note = _("What the two sides have done themselves will stand.")
    return _ruling_page(request, master, binding.retract, _("Take the ruling back"), note)


def _ruling_page(
    request: HttpRequest, master: Membership, act: Callable[..., None], title: str, note: str
) -> HttpResponse:
    campaign = master.campaign
    standing.rules_or_404(campaign)
    sides = list(campaign.sides.filter(key__in=request.GET.getlist("side")))
    back = campaign.url("diplomacy:masters_pacts")
    if len(sides) != 2:
        messages.warning(request, _("Choose two different sides that are still in the war."))
        return redirect(back)
    return act_page(
        request,
        SeenReasonForm(**posted(request)).watch(campaign, _all_terms),
        partial(act, master, *sides),
        title=title,
        about=", ".join(side.name for side in sides),
        explanation=note,
        back=back,
    )


def _when(campaign: Campaign) -> str:
    if campaign.turn is None:
        return _("This takes effect at once, and both sides are told.")
    text = _("This takes effect when turn %(turn)s opens, and both sides are told now.")
    return text % {"turn": campaign.turn.number + 1}


def _all_terms(campaign: Campaign) -> object:
    """What a ruling could overwrite. Denunciations are left out: it would betray them."""
    pacts = campaign.pacts.values_list("first", "second", "kind", "until", "is_fixed")
    deeds = standing.deeds_of(campaign).exclude(act=Deed.Act.DENOUNCE)
    return campaign.turn_id, list(pacts), list(deeds.values_list("pk", flat=True))
