"""An offer as its reader is shown it."""

from dataclasses import dataclass
from datetime import datetime

from campaign.core.rulesets import PactRules
from campaign.diplomacy.access import Reader
from campaign.diplomacy.actions.offering import bar_to_signing
from campaign.diplomacy.models import OFFER_LASTS, Letter, Offer
from campaign.diplomacy.pacts import standing, wording


@dataclass(frozen=True, kw_only=True)
class OfferCard:
    """An open offer lasts through `last_turn`, or without turns until `lapses_at`."""

    offer: Offer
    title: str
    status: Offer.Status
    url: str
    span: str
    terms: list[str]
    last_turn: int | None
    lapses_at: datetime
    may_answer: bool
    may_withdraw: bool
    may_rewrite: bool
    replaces: str
    bar: str


def card_of(reader: Reader, offer: Offer, rules: PactRules) -> OfferCard:
    campaign, letter = reader.seat.campaign, offer.letter
    status = offer.status_in(campaign)
    is_open = status == Offer.Status.OPEN
    may_answer = is_open and reader.side == offer.to
    signed_in = standing.turn_number(campaign) if is_open else offer.closed_in
    shows_span = is_open or (status == Offer.Status.ACCEPTED and rules.has_turns)
    in_force = standing.pact_between(offer.sender, offer.to) if is_open else None
    return OfferCard(
        offer=offer,
        title=wording.title(offer.kind, offer.turns),
        status=status,
        url=f"{reader.url_of(letter.thread)}#letter-{letter.key}",
        span=wording.span(signed_in, offer.turns) if shows_span else "",
        terms=[*wording.terms(offer.kind, rules), wording.way_out(rules), wording.secrecy(rules)],
        last_turn=letter.turn_number and letter.turn_number + 1,
        lapses_at=letter.written_at + OFFER_LASTS,
        may_answer=may_answer,
        may_withdraw=is_open and reader.side == offer.sender,
        may_rewrite=reader.side == offer.sender and letter.status == Letter.Status.RETURNED,
        replaces=wording.replacing(in_force) if in_force else "",
        bar=bar_to_signing(campaign, offer) if may_answer else "",
    )
