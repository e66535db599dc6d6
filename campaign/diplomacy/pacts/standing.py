"""How sides stand: the pacts in force, and what will change as the next turn opens."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.http import Http404

from campaign.core.models import MASTERS, Campaign, Membership, Side
from campaign.core.rulesets import PactRules, ruleset_of
from campaign.diplomacy.models import Deed, Pact, PactKind

RULINGS = (Deed.Act.DECREE, Deed.Act.ANNUL)


@dataclass
class Relation:
    """One side's dealings with `other`, as far as that side may know of them."""

    other: Side
    pact: Pact | None = None
    coming: Deed | None = None  # a signing, or the masters' ruling that overrides it
    is_denouncing: bool = False
    denounced_by: list[Side] = field(default_factory=list)

    @property
    def is_allied(self) -> bool:
        return self.pact is not None and self.pact.kind == PactKind.ALLIANCE

    @property
    def is_fixed(self) -> bool:
        return self.pact is not None and self.pact.is_fixed


def rules_or_404(campaign: Campaign) -> PactRules:
    rules = ruleset_of(campaign).pact_rules(campaign)
    if rules is None:
        raise Http404
    return rules


def has_pacts(campaign: Campaign) -> bool:
    """Whether the campaign's pages speak of pacts at all."""
    rules = ruleset_of(campaign).pact_rules(campaign)
    return rules is not None and (rules.are_offered or campaign.pacts.exists())


def turn_number(campaign: Campaign) -> int | None:
    return campaign.turn.number if campaign.turn else None


def pact_between(side: Side, other: Side) -> Pact | None:
    return Pact.objects.of(side).of(other).first() if side != other else None


def partners(side: Side, kinds: Iterable[str] = PactKind.values) -> set[int]:
    """The ids of the sides that have a pact with this one."""
    pairs = Pact.objects.of(side).filter(kind__in=kinds).values_list("first", "second")
    return {pk for pair in pairs for pk in pair} - {side.pk}


def allies(side: Side) -> set[int]:
    return partners(side, [PactKind.ALLIANCE])


def circle_of(side: Side, ally: Side) -> list[Side]:
    """Who shares a thread with these allies: their whole team, if they are in a fixed one."""
    fixed = Pact.objects.filter(campaign=side.campaign_id, is_fixed=True, kind=PactKind.ALLIANCE)
    team = {side, *(pact.partner(side) for pact in fixed.of(side).with_sides())}
    ties = fixed.filter(first__in=team, second__in=team).count()
    is_a_team = ally in team and 2 * ties == len(team) * (len(team) - 1)
    return sorted(team if is_a_team else (side, ally), key=lambda each: each.pk)


def deeds_of(campaign: Campaign) -> QuerySet[Deed]:
    """What has been done in the present turn, and takes effect as the next one opens."""
    deeds = Deed.objects.filter(campaign=campaign, turn_number=turn_number(campaign) or 0)
    return deeds.select_related("side", "partner")


def between(side: Side, other: Side) -> Q:
    return Q(side=side, partner=other) | Q(side=other, partner=side)


def effective(deeds: Iterable[Deed]) -> list[Deed]:
    """The deeds without the signings that a master has overruled."""
    deeds = list(deeds)
    ruled = {deed.pair for deed in deeds if deed.act in RULINGS}
    return [deed for deed in deeds if deed.act != Deed.Act.SIGN or deed.pair not in ruled]


def coming_between(campaign: Campaign, side: Side, other: Side) -> Deed | None:
    """The signing or ruling that settles what binds these two from the next turn."""
    deeds = deeds_of(campaign).filter(between(side, other)).exclude(act=Deed.Act.DENOUNCE)
    return next(iter(effective(deeds)), None)


def known_to(side: Side) -> Q:
    """A filter for the deeds that a side knows of: all of its own, but no denunciation of it."""
    return Q(side=side) | (Q(partner=side) & ~Q(act=Deed.Act.DENOUNCE))


def overseen_by(master: Membership) -> Q:
    """A master who plays is shown no other side's denunciation before its time."""
    if master.audience == MASTERS:
        return Q(campaign=master.campaign_id)
    return Q(campaign=master.campaign_id) & (Q(side=master.side_id) | ~Q(act=Deed.Act.DENOUNCE))


def relations_of(campaign: Campaign, side: Side) -> list[Relation]:
    others = campaign.sides.filter(is_out=False).exclude(pk=side.pk)
    relations = {other.pk: Relation(other) for other in others}
    for pact in Pact.objects.of(side).with_sides():
        if relation := relations.get(pact.partner(side).pk):
            relation.pact, relation.denounced_by = pact, pact.denounced_by
    deeds = deeds_of(campaign).filter(known_to(side)) if campaign.is_under_way else ()
    for deed in effective(deeds):
        if relation := relations.get(deed.partner_id if deed.side == side else deed.side_id):
            if deed.act == Deed.Act.DENOUNCE:
                relation.is_denouncing = True
            else:
                relation.coming = deed
    return list(relations.values())
