"""A side's relations, and what it does about them."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.core.access import for_members, for_own_side, for_players
from campaign.core.forms import SeenForm
from campaign.core.models import Campaign, Membership, Side
from campaign.core.pages import act_page, posted
from campaign.core.refusals import shown_on, status_of
from campaign.diplomacy.access import Reader
from campaign.diplomacy.actions import binding, offering, writing
from campaign.diplomacy.forms import ReplyForm
from campaign.diplomacy.models import Offer, PactKind
from campaign.diplomacy.pacts import standing, wording
from campaign.diplomacy.pacts.cards import card_of
from campaign.diplomacy.pacts.forms import OfferForm
from campaign.diplomacy.views.shared import sent, writing_page


@for_members
@require_safe
def relations(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, side, reader = seat.campaign, seat.side, Reader(seat)
    rules = standing.rules_or_404(campaign)
    offers = Offer.objects.open_in(campaign).filter(letter__in=reader.letters())
    public = campaign.pacts.with_sides() if rules.are_public else ()
    may_act = side is not None and not side.is_out and campaign.is_under_way
    context = {
        "reader": reader,
        "campaign": campaign,
        "rules": rules,
        "relations": standing.relations_of(campaign, side) if side and not side.is_out else (),
        "cards": [card_of(reader, each, rules) for each in offers],
        "public": [pact for pact in public if side not in (pact.first, pact.second)],
        "may_act": may_act,
        "may_offer": may_act and rules.are_offered,
    }
    return render(request, "diplomacy/pacts.html", context)


@for_players
def offer(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, reader = seat.campaign, Reader(seat)
    rules = standing.rules_or_404(campaign)
    side = writing.side_of(seat)
    form = OfferForm(campaign, side, initial=_first_terms(request, side), **posted(request))
    if form.is_valid():
        with shown_on(form):
            return sent(request, reader, offering.offer(seat, **form.cleaned_data))
    notes = [wording.way_out(rules), wording.secrecy(rules)]
    if standing.partners(side):
        notes.insert(0, _("It replaces any pact between the two."))
    context = {
        "campaign": campaign,
        "form": form,
        "kinds": [(option, wording.terms(option.data["value"], rules)) for option in form["kind"]],
        "notes": notes,
    }
    return render(request, "diplomacy/offer.html", context, status=status_of(form))


def _first_terms(request: HttpRequest, side: Side) -> dict[str, object]:
    """The addressee that the link names, or the whole of an offer that is being rewritten."""
    own = Offer.objects.with_letters().filter(letter__sender=side)
    if old := own.filter(letter__key=request.GET.get("again", "")).first():
        return {"to": old.to.key, "kind": old.kind, "turns": old.turns, "body": old.letter.body}
    return {"to": request.GET.get("side")}


@for_own_side
@require_POST
def answer(request: HttpRequest, seat: Membership, key: str) -> HttpResponse:
    """The buttons of an offer's card: accept, decline, or for its sender withdraw."""
    reader = Reader(seat)
    letter = get_object_or_404(reader.letters(), key=key, offer__isnull=False)
    match request.POST.get("answer"):
        case "withdraw":
            offering.withdraw(seat, key)
            messages.success(request, _("The offer is withdrawn."))
        case "accept":
            offering.answer(seat, key, accepts=True, turn_key=request.POST.get("turn", ""))
            messages.success(request, _("The pact is signed."))
        case "decline":
            offering.answer(seat, key, accepts=False)
            messages.success(request, _("The offer is declined."))
        case _other:
            messages.error(request, _("Choose an answer."))
    return redirect(f"{reader.url_of(letter.thread)}#letter-{key}")


@for_players
def denounce(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, side = seat.campaign, writing.side_of(seat)
    rules, partner = standing.rules_or_404(campaign), _other_side(request, seat)
    pact = standing.pact_between(side, partner) if partner else None
    back = campaign.url("diplomacy:pacts")
    if partner is None or pact is None:
        messages.warning(request, _("No pact is in force between these sides."))
        return redirect(back)

    def terms(now: Campaign) -> object:
        found = standing.pact_between(side, partner)
        coming = standing.coming_between(now, side, partner)
        next_terms = coming and (coming.act, coming.kind, coming.turns, coming.is_fixed)
        return now.turn and now.turn.key, found and (found.kind, found.until), next_terms

    coming = standing.coming_between(campaign, side, partner)
    explanation = wording.denouncing(campaign, rules, pact.until, coming)
    if Offer.objects.open_in(campaign).filter(letter__sender=side, to=partner).exists():
        warning = _("Your offer to them is still open, and binds you anew if they accept it.")
        explanation = f"{explanation} {warning}"
    return act_page(
        request,
        SeenForm(**posted(request)).watch(campaign, terms),
        partial(binding.denounce, seat, partner),
        title=_("Denounce the pact with %(side)s") % {"side": partner},
        about=str(PactKind(pact.kind).label),
        explanation=explanation,
        button=_("Denounce"),
        back=back,
    )


@for_players
@require_POST
def relent(request: HttpRequest, seat: Membership) -> HttpResponse:
    standing.rules_or_404(seat.campaign)
    if partner := _other_side(request, seat):
        binding.relent(seat, partner)
        messages.success(request, _("The denunciation is taken back. Nobody will hear of it."))
    return redirect(seat.campaign.url("diplomacy:pacts"))


@for_players
def allies(request: HttpRequest, seat: Membership) -> HttpResponse:
    """The allies' thread, which their first letter opens."""
    campaign, side, reader = seat.campaign, writing.side_of(seat), Reader(seat)
    standing.rules_or_404(campaign)
    ally = _other_side(request, seat)
    if ally is None or (request.method != "POST" and ally.pk not in standing.allies(side)):
        messages.warning(request, _("Only allies write in this thread."))
        return redirect(campaign.url("diplomacy:pacts"))
    circle = standing.circle_of(side, ally)
    if request.method != "POST" and (thread := writing.allies_thread(circle)):
        return redirect(f"{reader.url_of(thread)}#reply")
    return writing_page(
        request,
        reader,
        ReplyForm(**posted(request)),
        partial(writing.write_to_allies, ally=ally),
        title=", ".join(each.name for each in circle),
        note=_("Allies' letters are delivered at once. The masters can read them."),
    )


def _other_side(request: HttpRequest, seat: Membership) -> Side | None:
    others = seat.campaign.sides.exclude(pk=seat.side_id or 0)
    return others.filter(key=request.GET.get("side", "")).first()
