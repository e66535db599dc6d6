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
from campaign.invasions.actions.choosing import (
    afresh,
    require_ladder,
    require_running,
    require_seen,
)
from campaign.invasions.models import PACE, Invasion, Result
from campaign.invasions.position import CHOICES
from campaign.rules.house_rules import from_keys, to_keys
from campaign.rules.invasion import Mode, Role, Rules, Status, stopped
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
        require_ladder(invasion)
        is_moved = line != invasion.ladder.rules.garrisons
        if is_moved and invasion.battle and invasion.ladder.stage == CAPITAL:
            raise Refusal(
                _("The battle for the capital is open, and its briefing names the garrisons.")
            )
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
        now = timezone.now()
        if battle := invasion.uncounted_battle():
            progress.count_battle(invasion, battle, now)
            if not invasion.ladder.running:
                raise Refusal(
                    _("The last battle has already decided the invasion. If it is wrong, undo it.")
                )
        result = Result(kind=Result.Kind.RULED, reason=reason)
        after = stopped(invasion.ladder, Status(status))
        progress.end(invasion, after, result, now)
        news.tell_result(invasion, result)
        template = gettext_noop("Ended the invasion of %(place)s")
        audit.log(master, template, reason, place=invasion.place)


def undo(master: Membership, invasion: Invasion, seen: str, reason: str) -> None:
    """Take back the result that `seen` names. Its battle is opened anew, for the same players."""
    with _ruling(master, invasion) as invasion:
        if not seen or seen != invasion.last_result_key():
            raise Refusal(_("The invasion has moved on since you opened this page."))
        audit.require_reason(reason)
        now = timezone.now()
        if not invasion.ladder.running:
            _require_reopenable(invasion)
        if battle := invasion.uncounted_battle():
            progress.count_battle(invasion, battle, now)
        if not invasion.ladder.running:
            league.hand_over(invasion, invasion.defender)
        result = invasion.results.standing().latest("pk")
        result.undone_at, result.undo_reason = now, reason
        result.save()
        progress.call_off_battle(invasion)
        _step_back(invasion, result)
        progress.proceed(invasion, now, _strike_out(result))
        news.tell_undone(invasion, result)
        template = gettext_noop("Undid the last result of the invasion of %(place)s")
        audit.log(master, template, reason, place=invasion.place)


def _require_reopenable(invasion: Invasion) -> None:
    if invasion.is_applied:
        raise Refusal(_("A turn's aftermath has applied this result. Roll the turn back instead."))
    league.require_as_left(invasion)


def _step_back(invasion: Invasion, result: Result) -> None:
    """Return to the position before a result, keeping today's terms and garrisons."""
    before, today = result.before, invasion.position
    terms = today.ladder.rules
    if before.ladder.mode == Mode.GARRISON:  # they cannot move while they are fought for
        terms = replace(terms, garrisons=before.ladder.rules.garrisons)
    ladder = replace(before.ladder, rules=terms)
    invasion.position = replace(today, ladder=ladder, maps=before.maps, holding=before.holding)
    invasion.step = ""


def _strike_out(result: Result) -> progress.Teams:
    if result.battle_id is None:
        return {}
    battle = Battle.objects.with_parties().get(pk=result.battle_id)
    battle_progress.finish(battle, Battle.Status.CANCELLED)
    return progress.teams_of(battle)


def set_terms(master: Membership, invasion: Invasion, *, reason: str, **given: Any) -> None:
    """Change an invasion's terms. An open battle and deadlines that are set stay as they are."""
    with _ruling(master, invasion) as invasion:
        require_running(invasion)
        for name in PACE:
            setattr(invasion, name, given.pop(name, getattr(invasion, name)))
        ladder = invasion.ladder
        terms = from_keys(Rules, to_keys(ladder.rules) | given)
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
