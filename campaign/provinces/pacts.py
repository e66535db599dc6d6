"""A war's pacts and gifts, between their rows and the rules."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaign.core.models import MASTERS, Campaign, Membership, Side, Turn
from campaign.core.sides import sides_of
from campaign.diplomacy.models import Deed, Pact
from campaign.diplomacy.pacts import standing
from campaign.map.facts import map_facts_of
from campaign.orders.models import Entry
from campaign.provinces.orders.storage import Kind
from campaign.provinces.sight import sight_of
from campaign.provinces.wording.preparation import coins
from campaign.rules import codec
from campaign.rules import provinces as rules

GIFTS_LISTED = 50


def read_pacts(campaign: Campaign) -> tuple[rules.Pact, ...]:
    pacts = (
        rules.Pact(
            sides=rules.pair(row.first.key, row.second.key),
            kind=rules.PactKind(row.kind),
            since=row.since,
            until=row.until,
            fixed=row.is_fixed,
            denounced_by=tuple(sorted(side.key for side in row.denounced_by)),
        )
        for row in campaign.pacts.with_sides()
    )
    return tuple(sorted(pacts, key=lambda pact: pact.sides))


def write_pacts(campaign: Campaign, pacts: tuple[rules.Pact, ...]) -> None:
    if pacts == read_pacts(campaign):
        return
    sides = sides_of(campaign)
    campaign.pacts.all().delete()
    Pact.objects.bulk_create(
        Pact(
            campaign=campaign,
            first=sides[pact.sides[0]],
            second=sides[pact.sides[1]],
            kind=pact.kind,
            since=pact.since,
            until=pact.until,
            is_fixed=pact.fixed,
            first_denounced=pact.sides[0] in pact.denounced_by,
            second_denounced=pact.sides[1] in pact.denounced_by,
        )
        for pact in pacts
    )


def dealings_of(turn: Turn) -> rules.Dealings:
    signed, denounced, annulled = [], [], []
    for deed in standing.effective(standing.deeds_of(turn.campaign)):
        sides = deed.side.key, deed.partner.key
        if deed.act == Deed.Act.DENOUNCE:
            denounced.append(rules.Denunciation(*sides))
        if deed.act in standing.RULINGS:
            annulled.append(sides)
        if deed.act in (Deed.Act.SIGN, Deed.Act.DECREE):
            kind = rules.PactKind(deed.kind)
            signed.append(
                rules.Signing(sides=sides, kind=kind, turns=deed.turns, fixed=deed.is_fixed)
            )
    return rules.Dealings(
        signed=tuple(signed), denounced=tuple(denounced), annulled=tuple(annulled)
    )


def promised_peace(turn: Turn) -> dict[str, set[str]]:
    """By side, those with whom it has signed a pact that does not bind yet."""
    promised: dict[str, set[str]] = {}
    for first, second in (signing.sides for signing in dealings_of(turn).signed):
        promised.setdefault(first, set()).add(second)
        promised.setdefault(second, set()).add(first)
    return promised


def bot_accepts(campaign: Campaign, side: Side, other: Side, kind: str) -> bool:
    """Peace that it has signed in this turn counts, so that it keeps somebody to fight."""
    assert campaign.turn is not None
    sight = sight_of(campaign, side.key)
    rivals = in_play(sight.sides) - promised_peace(campaign.turn).get(side.key, set())
    return rules.bot_accepts(sight.world, sight.view, other.key, rules.PactKind(kind), rivals)


def in_play(sides: dict[str, Side]) -> set[str]:
    return {key for key, side in sides.items() if not side.is_out}


def latest_gifts(master: Membership) -> list[tuple[int, str]]:
    """Each with its turn's number. Orders are secret, so a master who plays gets only his own."""
    lines = Entry.objects.filter(
        kind=Kind.GIFT, sheet__turn__campaign=master.campaign_id, sheet__turn__superseded_at=None
    )
    if master.sight != MASTERS:
        lines = lines.filter(sheet__side=master.side)
    found = lines.select_related("sheet__turn", "sheet__side").order_by("-pk")[:GIFTS_LISTED]
    if not found:
        return []
    sides, places = sides_of(master.campaign), map_facts_of(master.campaign).province_names
    return [
        (
            line.sheet.turn.number,
            f"{line.sheet.side}: {gift_text(codec.load(rules.Gift, line.data), sides, places)}",
        )
        for line in found
    ]


def gift_text(gift: rules.Gift, sides: Mapping[str, Side], places: Mapping[str, str]) -> str:
    """A master may have deleted the side or the province since."""
    words = {"side": sides.get(gift.to, "?"), "province": places.get(gift.province or "", "?")}
    if gift.province:
        return _("Cede %(province)s → %(side)s") % words
    return _("Send %(coins)s → %(side)s") % (words | {"coins": coins(gift.coins)})
