"""What masters do to invasions. Each act is logged."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import progress as battle_progress
from campaign.battles.models import Battle
from campaign.core import audit
from campaign.core.access import impartial
from campaign.core.locking import acting, touch, wake
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.core.schedule import require_future
from campaign.invasions import league, news
from campaign.invasions.actions import progress
from campaign.invasions.actions.choosing import afresh, require_running, require_seen
from campaign.invasions.models import PACE, Invasion, Result
from campaign.invasions.position import CHOICES
from campaign.rules.house_rules import from_keys, to_keys
from campaign.rules.invasion import Role, Rules, Status
from campaign.rules.invasion.house_rules import garrison_line
from campaign.rules.invasion.stages import CAPITAL


def may_rule(seat: Membership, invasion: Invasion) -> bool:
    """A master whose side is in it rules only if no other master can."""
    masters = invasion.campaign.seats.masters()
    return seat.is_master and seat in impartial(masters, has_stake=invasion.role_of)


@contextmanager
def _ruling(master: Membership, invasion: Invasion) -> Iterator[Invasion]:
    with acting(master, as_master=True) as campaign:
        invasion = afresh(campaign, invasion)
        if not may_rule(master, invasion):
            raise Refusal(_("Your side is in this invasion, so another master rules on it."))
        yield invasion
        touch(campaign)
        wake(campaign)


def settle_garrisons(
    master: Membership, invasion: Invasion, garrisons: Iterable[int], reason: str
) -> None:
    line = garrison_line(garrisons)
    with _ruling(master, invasion) as invasion:
        invasion.position = progress.with_garrisons(invasion.position, line)
        progress.proceed(invasion, timezone.now())
        news.tell_garrisons(invasion, Role)
        template = gettext_noop("Set the garrisons at %(place)s: %(stages)s")
        audit.log(master, template, reason, place=invasion.place, stages=", ".join(map(str, line)))


def extend(master: Membership, invasion: Invasion, seen: str, until: datetime, reason: str) -> None:
    with _ruling(master, invasion) as invasion:
        require_seen(invasion, seen)
        if invasion.step not in CHOICES:
            raise Refusal(_("No choice is awaited just now."))
        require_future(until)
        invasion.due_at = until
        invasion.save()
        template = gettext_noop("Moved the deadline of the choice at %(place)s to %(time)s")
        audit.log(master, template, reason, place=invasion.place, time=audit.moment(until))


def end(master: Membership, invasion: Invasion, status: str, reason: str) -> None:
    with _ruling(master, invasion) as invasion:
        require_running(invasion)
        if status == Status.RUNNING:
            raise Refusal(_("Say how the invasion ends."))
        result = Result(kind=Result.Kind.RULED, reason=reason)
        after = progress.stopped(invasion.ladder, Status(status))
        progress.end(invasion, after, result, timezone.now())
        news.tell_result(invasion, result)
        template = gettext_noop("Ended the invasion of %(place)s")
        audit.log(master, template, reason, place=invasion.place)


def undo(master: Membership, invasion: Invasion, seen: str, reason: str) -> None:
    """Take back the result that `seen` names. Its battle is opened anew, for the same players."""
    with _ruling(master, invasion) as invasion:
        result = invasion.results.standing().last()
        if result is None or result.key != seen:
            raise Refusal(_("The invasion has moved on since you opened this page."))
        audit.require_reason(reason)
        if not invasion.ladder.running:
            _reopen(invasion)
        now = timezone.now()
        result.undone_at, result.undo_reason = now, reason
        result.save()
        progress.call_off_battle(invasion)
        _step_back(invasion, result)
        progress.proceed(invasion, now, _strike_out(result))
        news.tell_undone(invasion, result)
        template = gettext_noop("Undid the last result of the invasion of %(place)s")
        audit.log(master, template, reason, place=invasion.place)


def _reopen(invasion: Invasion) -> None:
    if invasion.is_applied:
        raise Refusal(_("A turn's aftermath has applied this result. Roll the turn back instead."))
    league.require_as_left(invasion)
    league.hand_over(invasion, invasion.defender)


def _step_back(invasion: Invasion, result: Result) -> None:
    """Return to the position before a result, keeping the terms as a master last set them."""
    before = result.before
    terms = replace(invasion.ladder.rules, garrisons=before.ladder.rules.garrisons)
    ladder = replace(before.ladder, rules=terms)
    invasion.position, invasion.step = replace(before, ladder=ladder), ""


def _strike_out(result: Result) -> progress.Teams:
    if result.battle_id is None:
        return {}
    battle = Battle.objects.with_parties().get(pk=result.battle_id)
    battle_progress.finish(battle, Battle.Status.CANCELLED)
    teams = {
        party.key: [seat for seat in party.active_players if seat.side_id in (None, party.side_id)]
        for party in battle.parties.all()
    }
    return {key: team for key, team in teams.items() if team}


def set_terms(master: Membership, invasion: Invasion, *, reason: str, **given: Any) -> None:
    """Change an invasion's terms. Deadlines that are already set stay as they are."""
    with _ruling(master, invasion) as invasion:
        require_running(invasion)
        for name in PACE:
            setattr(invasion, name, given.pop(name))
        ladder = invasion.ladder
        terms = from_keys(Rules, to_keys(ladder.rules) | given)
        at_capital = invasion.battle and ladder.stage == CAPITAL
        if at_capital and terms.capital_fortress != ladder.fortress:
            raise Refusal(_("The battle for the capital has its time limit already."))
        invasion.position = replace(invasion.position, ladder=replace(ladder, rules=terms))
        invasion.save()
        template = gettext_noop("Changed the terms of the invasion of %(place)s")
        audit.log(master, template, reason, place=invasion.place)


def publish(master: Membership, invasion: Invasion, is_public: bool) -> None:
    """Turn the public tracker on or off. Any master may, also after the campaign's end."""
    with acting(master, as_master=True) as campaign:
        campaign.invasions.filter(pk=invasion.pk).update(is_public=is_public)
        if is_public:
            template = gettext_noop("Made the tracker of %(place)s public")
        else:
            template = gettext_noop("Closed the public tracker of %(place)s")
        audit.log(master, template, place=invasion.place)
