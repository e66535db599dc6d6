"""What a side does between battles. Any of its players may act for it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles.models import Battle
from campaign.core.forms import fingerprint
from campaign.core.locking import acting, require_under_way, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.invasions import league, news
from campaign.invasions.actions import progress
from campaign.invasions.models import Battlefield, Invasion, Result
from campaign.invasions.position import InvasionStep, Proposal, opponent
from campaign.rules import invasion as rules
from campaign.rules.invasion import Role
from campaign.rules.invasion.house_rules import garrison_line


def afresh(campaign: Campaign, invasion: Invasion) -> Invasion:
    """Read the invasion again. Call it under the lock."""
    require_under_way(campaign)
    found = campaign.invasions.with_sides().filter(pk=invasion.pk).first()
    if found is None:
        raise Refusal(_("The invasion has moved on since you opened this page."))
    return found


def require_running(invasion: Invasion) -> None:
    if not invasion.ladder.running:
        raise Refusal(_("The invasion is already over."))


def require_ladder(invasion: Invasion) -> None:
    if invasion.ladder.is_series:
        raise Refusal(_("This invasion is a series of games, with nothing to agree beforehand."))


def require_seen(invasion: Invasion, seen: str) -> None:
    if invasion.step_key != seen:
        raise Refusal(_("The invasion has moved on since you opened this page."))


@contextmanager
def _taking_part(seat: Membership, invasion: Invasion) -> Iterator[tuple[Invasion, Role]]:
    with acting(seat) as campaign:
        invasion = afresh(campaign, invasion)
        role = invasion.role_of(seat)
        if role is None:
            raise Refusal(_("Your side takes no part in this invasion."))
        yield invasion, role
        wake(campaign)


@contextmanager
def _choosing(
    seat: Membership, invasion: Invasion, step: InvasionStep, seen: str
) -> Iterator[Invasion]:
    with _taking_part(seat, invasion) as (invasion, role):
        require_seen(invasion, seen)
        if invasion.step != step or role not in invasion.position.movers:
            raise Refusal(_("This is not your side's choice."))
        yield invasion
        progress.proceed(invasion, timezone.now())


def pick_map(seat: Membership, invasion: Invasion, seen: str, battlefield: Battlefield) -> None:
    with _choosing(seat, invasion, InvasionStep.MAP, seen) as invasion:
        listed = invasion.campaign.battlefields.filter(pk=battlefield.pk).first()
        if listed is None:
            raise Refusal(_("That map is not in the campaign's list."))
        invasion.position = progress.with_map(invasion.position, listed.ground())


def decide_counterattack(seat: Membership, invasion: Invasion, seen: str, declared: bool) -> None:
    with _choosing(seat, invasion, InvasionStep.COUNTERATTACK, seen) as invasion:
        ladder = rules.declare_counterattack(invasion.ladder)[0] if declared else invasion.ladder
        invasion.position = replace(invasion.position, ladder=ladder, holding=not declared)


def propose_garrisons(seat: Membership, invasion: Invasion, garrisons: Iterable[int]) -> None:
    """Proposing what the other side has proposed accepts it. It can be done at any stage."""
    line = garrison_line(garrisons)
    with _taking_part(seat, invasion) as (invasion, role):
        require_running(invasion)
        require_ladder(invasion)
        position = invasion.position
        if position.garrisons_agreed:
            raise Refusal(_("The garrisons are already agreed."))
        if position.proposal == Proposal(opponent(role), line):
            invasion.position = progress.with_garrisons(position, line)
        else:
            invasion.position = replace(position, proposal=Proposal(role, line))
        progress.proceed(invasion, timezone.now())
        news.tell_garrisons(invasion, [opponent(role)])


def accept_garrisons(seat: Membership, invasion: Invasion, seen: str) -> None:
    """Accept the other side's proposal, if it is still the one whose fingerprint was `seen`."""
    with _taking_part(seat, invasion) as (invasion, role):
        proposal = invasion.position.proposal
        if proposal is None or proposal.by == role or fingerprint(proposal) != seen:
            raise Refusal(
                _("The proposal has changed since you opened this page. Look at it again.")
            )
        propose_garrisons(seat, invasion, proposal.garrisons)


def give_up(seat: Membership, invasion: Invasion, seen: str) -> None:
    """I11: the invader concedes, or the defender surrenders."""
    with _taking_part(seat, invasion) as (invasion, role):
        require_seen(invasion, seen)
        if invasion.battle and invasion.battle.status != Battle.Status.FIGHTING:
            raise Refusal(_("A battle has been reported. Its result must be settled first."))
        leave = rules.concede if role == Role.INVADER else rules.surrender
        result = Result(kind=Result.Kind.GIVEN_UP, rule="I11")
        progress.end(invasion, leave(invasion.ladder)[0], result, timezone.now())
        news.tell_result(invasion, result)


def name_refuge(seat: Membership, invasion: Invasion, province: str) -> None:
    """Where the side's force goes if it loses an invasion in a province war (I15, P29)."""
    with _taking_part(seat, invasion) as (invasion, role):
        side = invasion.side(role)
        if province not in {"", *(each.key for each in league.refuges(invasion, side))}:
            raise Refusal(league.no_refuge_text())
        invasion.refuges = invasion.refuges | {side.key: province}
        invasion.save(update_fields=["refuges"])
