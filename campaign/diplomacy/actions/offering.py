"""Offers of pacts, and their answers (P42).

An offer waits with the masters like any letter. An answer is a letter too, but it holds no words
of the player's own and so does not wait: whoever accepts knows from which turn he is bound.
"""

from contextlib import nullcontext

from django.utils.translation import gettext as _

from accounts.reading import as_reader
from campaign.core.automation import automated_sides
from campaign.core.locking import acting, require_under_way, wake
from campaign.core.models import Campaign, Membership, Side
from campaign.core.refusals import Refusal
from campaign.core.rulesets import ruleset_of
from campaign.diplomacy import news
from campaign.diplomacy.actions import binding, writing
from campaign.diplomacy.models import Deed, Letter, Offer
from campaign.diplomacy.pacts import standing, wording

Status = Offer.Status


def offer(
    seat: Membership, to: Side, kind: str, turns: int | None = None, body: str = ""
) -> Letter:
    with acting(seat) as campaign:
        side = writing.side_of(seat)
        _require_free(campaign, side, to)
        if Offer.objects.open_in(campaign).filter(letter__sender=side, to=to).exists():
            raise Refusal(_("Your side has an offer open to them already. Withdraw that first."))
        turns = turns if campaign.turn else None
        text = body or _("We offer you this pact.")
        letter = writing.write_to_sides(seat, [to], _subject(kind, turns), text)
        Offer.objects.create(letter=letter, to=to, kind=kind, turns=turns)
        if letter.status == Letter.Status.DELIVERED:
            wake(campaign)  # the site may play that side
        return letter


def offer_as_site(side: Side, to: Side, kind: str, turns: int | None, body: str) -> Offer:
    """An offer from a side that the site plays. Call it under the lock."""
    letter = writing.write_as_site(side, to, _subject(kind, turns), body)
    return Offer.objects.create(letter=letter, to=to, kind=kind, turns=turns)


def answer(seat: Membership, key: str, *, accepts: bool, turn_key: str = "") -> Letter:
    """`turn_key` names the turn that the player saw, from which he read when the pact binds."""
    with acting(seat) as campaign:
        received = Offer.objects.open_in(campaign).delivered().filter(to=writing.side_of(seat))
        found = received.filter(letter__key=key).first()
        if found is None:
            raise Refusal(_("This offer is no longer open."))
        if accepts and campaign.turn and campaign.turn.key != turn_key:
            raise Refusal(_("A new turn has opened. Read from which turn the pact binds now."))
        return _answer(campaign, found, accepts, seat)


def withdraw(seat: Membership, key: str) -> None:
    with acting(seat) as campaign:
        side = writing.side_of(seat)
        found = Offer.objects.open_in(campaign).filter(letter__key=key, letter__sender=side).first()
        if found is None:
            raise Refusal(_("This offer is no longer open."))
        _close(campaign, found, Status.WITHDRAWN)
        if found.letter.status == Letter.Status.DELIVERED:
            text = _("We withdraw our offer.")
            writing.add_stock_letter(campaign, found.letter.thread, side, seat, text)
        else:  # The other side has not heard of it, and now never will.
            found.letter.status = Letter.Status.RECALLED
            found.letter.save(update_fields=["status"])
            news.dismiss_relayed(campaign, [found.letter])


def answer_for_the_site(campaign: Campaign) -> None:
    """Under the lock: the sides that the site plays answer what has reached them."""
    waiting = list(Offer.objects.open_in(campaign).delivered())
    played = automated_sides(campaign) if waiting else ()
    for each in waiting:
        if each.to.key not in played:
            continue
        wants = ruleset_of(campaign).accepts_pact(campaign, each.to, each.sender, each.kind)
        author = each.letter.author
        with as_reader(author) if author else nullcontext():
            _answer(campaign, each, wants and not bar_to_signing(campaign, each), None)


def bar_to_signing(campaign: Campaign, found: Offer) -> str:
    """Why an open offer cannot be accepted just now, if it cannot."""
    if bar := _bar(campaign, found.to, found.sender):
        return bar
    done = standing.deeds_of(campaign).filter(standing.between(found.to, found.sender))
    if done.exclude(act=Deed.Act.DENOUNCE).exists():
        return _("What binds these two sides from the next turn is settled already.")
    return ""


def _answer(campaign: Campaign, found: Offer, accepts: bool, seat: Membership | None) -> Letter:
    if accepts:
        if bar := bar_to_signing(campaign, found):
            raise Refusal(bar)
        binding.sign(campaign, found)
    _close(campaign, found, Status.ACCEPTED if accepts else Status.DECLINED)
    text = _("We accept your offer.") if accepts else _("We decline your offer.")
    return writing.add_stock_letter(campaign, found.letter.thread, found.to, seat, text)


def _close(campaign: Campaign, found: Offer, status: str) -> None:
    found.status, found.closed_in = status, standing.turn_number(campaign)
    found.save(update_fields=["status", "closed_in"])


def _subject(kind: str, turns: int | None) -> str:
    return _("An offer: %(pact)s") % {"pact": wording.title(kind, turns)}


def _require_free(campaign: Campaign, side: Side, other: Side) -> None:
    require_under_way(campaign)
    if bar := _bar(campaign, side, other):
        raise Refusal(bar)


def _bar(campaign: Campaign, side: Side, other: Side) -> str:
    """Why these two sides can make no pact, if they cannot."""
    rules = ruleset_of(campaign).pact_rules(campaign)
    if rules is None or not rules.are_offered:
        return _("Pacts are turned off in this campaign.")
    pact = standing.pact_between(side, other)
    if pact and pact.is_fixed:
        return _("The masters fixed this pact, and only they can change it.")
    return ""
