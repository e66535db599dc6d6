"""What changes pacts. With turns, each act is a deed that the next turn's opening carries out.

Nothing here changes the campaign's revision, since an open page would give a secret away.
"""

from collections.abc import Collection, Iterable
from itertools import combinations

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting, require_under_way
from campaign.core.models import Campaign, Membership, Side, Turn
from campaign.core.refusals import Refusal
from campaign.diplomacy.actions.writing import side_of
from campaign.diplomacy.models import Deed, Offer, Pact, PactKind
from campaign.diplomacy.pacts import news, standing, wording

Act = Deed.Act


def sign(campaign: Campaign, offer: Offer) -> None:
    """Call it under the lock."""
    if campaign.turn:
        _record(campaign, Act.SIGN, offer.to, offer.sender, kind=offer.kind, turns=offer.turns)
    else:
        _put(campaign, offer.to, offer.sender, kind=offer.kind)


def denounce(seat: Membership, partner: Side) -> None:
    with acting(seat) as campaign:
        require_under_way(campaign)
        side = side_of(seat)
        pact = standing.pact_between(side, partner)
        if pact is None:
            raise Refusal(_("No pact is in force between these sides."))
        if pact.is_fixed:
            raise Refusal(_("The masters fixed this pact, and only they can change it."))
        pending = standing.deeds_of(campaign).filter(act=Act.DENOUNCE, side=side, partner=partner)
        if side in pact.denounced_by or pending.exists():
            raise Refusal(_("Your side has denounced this pact already."))
        if campaign.turn:
            _record(campaign, Act.DENOUNCE, side, partner)
        else:
            pact.delete()
            news.tell_denounced(campaign, side, partner)


def relent(seat: Membership, partner: Side) -> None:
    """Take back a denunciation that is still a secret."""
    with acting(seat) as campaign:
        require_under_way(campaign)
        own = standing.deeds_of(campaign).filter(act=Act.DENOUNCE, side=side_of(seat))
        if not own.filter(partner=partner).delete()[0]:
            raise Refusal(_("There is no secret denunciation left to take back."))


def decree(
    master: Membership,
    side: Side,
    other: Side,
    *,
    kind: str,
    turns: int | None = None,
    is_fixed: bool = False,
    reason: str,
) -> None:
    """Make a pact, in place of whatever the two have or have signed."""
    with acting(master, as_master=True) as campaign:
        _begin_ruling(campaign, side, other, reason)
        if campaign.turn:
            _record(campaign, Act.DECREE, side, other, kind=kind, turns=turns, is_fixed=is_fixed)
        else:
            turns = None
            _put(campaign, side, other, kind=kind, is_fixed=is_fixed)
        template = gettext_noop("Made a pact between %(first)s and %(second)s: %(pact)s")
        audit.log(
            master, template, reason, first=side, second=other, pact=wording.title(kind, turns)
        )
        number = standing.turn_number(campaign)
        news.tell_ruling(
            campaign,
            side,
            other,
            lambda: f"{wording.title(kind, turns)}. {wording.span(number, turns)}",
        )


def annul(master: Membership, side: Side, other: Side, reason: str) -> None:
    """End the pact of these two, and any that they have signed in this turn."""
    with acting(master, as_master=True) as campaign:
        deeds = standing.deeds_of(campaign).filter(standing.between(side, other))
        is_coming = deeds.filter(act__in=(Act.SIGN, Act.DECREE)).exists()
        _begin_ruling(campaign, side, other, reason)
        pact = standing.pact_between(side, other)
        if pact is None and not is_coming:
            raise Refusal(_("No pact is in force between these sides."))
        if campaign.turn:
            deed = _record(campaign, Act.ANNUL, side, other)
            news.tell_ruling(campaign, side, other, lambda: wording.deed_text(deed))
        elif pact:
            pact.delete()
            news.tell_ruling(campaign, side, other, lambda: _("The pact is over."))
        template = gettext_noop("Ended the pact between %(first)s and %(second)s")
        audit.log(master, template, reason, first=side, second=other)


def retract(master: Membership, side: Side, other: Side, reason: str) -> None:
    """Take back this turn's ruling on a pair, so that what they did themselves stands."""
    with acting(master, as_master=True) as campaign:
        if not _begin_ruling(campaign, side, other, reason):
            raise Refusal(_("No ruling on these sides is waiting for the next turn."))
        template = gettext_noop("Took back the ruling on the pact of %(first)s and %(second)s")
        audit.log(master, template, reason, first=side, second=other)
        news.tell_ruling(campaign, side, other, lambda: _("The ruling was taken back."))


def set_teams(master: Membership, teams: Iterable[Collection[Side]]) -> None:
    """Before the start: these teams, as fixed alliances, in place of the old ones."""
    with acting(master, as_master=True) as campaign:
        if not campaign.is_in_setup:
            raise Refusal(_("The campaign has already started."))
        teams = list(teams)
        if any(len(team) == campaign.sides.count() for team in teams):
            raise Refusal(_("Leave at least one side out of the team, or it has nobody to fight."))
        campaign.pacts.filter(is_fixed=True).delete()
        for team in teams:
            for side, other in combinations(team, 2):
                _put(campaign, side, other, kind=PactKind.ALLIANCE, is_fixed=True)


def roll_back(turn: Turn) -> None:
    """The turn keeps its deeds, as it does its orders. Those of later turns never happened."""
    Deed.objects.filter(campaign=turn.campaign_id, turn_number__gt=turn.number).delete()
    later = Q(status=Offer.Status.ACCEPTED, closed_in__gt=turn.number)
    later |= Q(status=Offer.Status.OPEN, letter__turn_number__gt=turn.number)
    offers = Offer.objects.filter(later, to__campaign=turn.campaign_id)
    offers.update(status=Offer.Status.UNDONE)


def _begin_ruling(campaign: Campaign, side: Side, other: Side, reason: str) -> bool:
    """Check a ruling, and drop this turn's earlier one on the pair. Says whether there was one."""
    require_under_way(campaign)
    audit.require_reason(reason)
    if campaign.sides.filter(pk__in=(side.pk, other.pk), is_out=False).count() != 2:
        raise Refusal(_("Choose two different sides that are still in the war."))
    deeds = standing.deeds_of(campaign).filter(standing.between(side, other))
    return bool(deeds.filter(act__in=standing.RULINGS).delete()[0])


def _record(campaign: Campaign, act: str, side: Side, partner: Side, **terms: object) -> Deed:
    assert campaign.turn is not None
    number = campaign.turn.number
    return campaign.deeds.create(turn_number=number, act=act, side=side, partner=partner, **terms)


def _put(campaign: Campaign, side: Side, other: Side, **terms: object) -> None:
    first, second = sorted((side, other), key=lambda each: each.key)
    Pact.objects.of(first).of(second).delete()
    campaign.pacts.create(first=first, second=second, **terms)
