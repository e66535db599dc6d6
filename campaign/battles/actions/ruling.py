"""What masters do to battles. Each act is logged."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import progress, recording
from campaign.battles.actions.assigning import set_players
from campaign.battles.actions.playing import require_seen
from campaign.battles.kinds import kind_of, verdict_text
from campaign.battles.models import Battle, Party
from campaign.battles.rights import may_rule
from campaign.core import audit
from campaign.core.fields import new_key
from campaign.core.locking import acting, touch, wake
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.core.schedule import require_future


@contextmanager
def ruling(master: Membership, battle: Battle, seen: str | None = None) -> Iterator[Battle]:
    """The battle, read afresh under the lock and reviewed afterwards."""
    with acting(master, as_master=True) as campaign:
        battle = campaign.battles.with_parties().get(pk=battle.pk)
        if not may_rule(master, battle):
            raise Refusal(_("You have a stake in this battle, so another master rules on it."))
        if not battle.may_be_ruled_on:
            raise Refusal(_("This battle is over, so nothing was changed."))
        if seen is not None:
            require_seen(battle, seen)
        yield battle
        progress.review(battle, timezone.now())
        touch(campaign)
        wake(campaign)


def approve(master: Membership, battle: Battle, seen: str, reason: str = "") -> None:
    """Let the report stand, with the players' joint proposal where it needs a verdict."""
    with ruling(master, battle, seen) as battle:
        if not battle.is_open:
            raise Refusal(_("This battle is over, so nothing was changed."))
        if not battle.is_whole:
            raise Refusal(_("The report is not complete yet."))
        if battle.status != Battle.Status.REFERRED and not reason.strip():
            raise Refusal(_("Give a reason for this verdict. The players will see it."))
        if kind_of(battle).assess(battle).needs_verdict:
            battle.verdict = progress.joint_proposal(battle)
            if battle.verdict is None:
                raise Refusal(_("The table gives no result here: give a verdict."))
            template = gettext_noop("Accepted the result that both players proposed at %(place)s")
        else:
            template = gettext_noop("Approved the report of the battle at %(place)s")
        battle.verdict_reason = reason
        progress.settle(battle, Battle.SettledBy.MASTER)
        audit.log(master, template, reason, place=battle.place)


def give_verdict(master: Membership, battle: Battle, seen: str, verdict: Any, reason: str) -> None:
    """Settle the battle by a master's verdict. A party with no report has lost nobody."""
    with ruling(master, battle, seen) as battle:
        words = verdict_text(battle, verdict)
        if not words:
            raise Refusal(_("That verdict cannot be given for this battle."))
        is_asked_for = battle.is_whole and kind_of(battle).assess(battle).needs_verdict
        if not reason.strip() and not is_asked_for:
            raise Refusal(_("Give a reason for this verdict. The players will see it."))
        progress.take_default_choices(battle)
        battle.verdict, battle.verdict_reason, battle.revision = verdict, reason, new_key()
        progress.settle(battle, Battle.SettledBy.MASTER)
        template = gettext_noop("Gave a verdict at %(place)s: %(verdict)s")
        audit.log(master, template, reason, place=battle.place, verdict=words)


def enter_report(
    master: Membership, party: Party, seen: str, data: Any, story: str, reason: str
) -> None:
    """Enter or correct a party's report. The players are then asked to confirm it."""
    with ruling(master, party.battle, seen) as battle:
        progress.take_default_choices(battle)
        party = battle.party(party.key)
        progress.store_report(party, data, story, master)
        party.has_confirmed, party.correction_reason = False, reason
        party.save()
        template = gettext_noop("Entered the report of %(party)s at %(place)s")
        audit.log(master, template, reason, party=party, place=battle.place)


def reassign(master: Membership, party: Party, players: Sequence[Membership], reason: str) -> None:
    with ruling(master, party.battle) as battle:
        party = battle.party(party.key)
        dropped = [seat for seat in party.active_players if seat not in players]
        set_players(party, players)
        recording.follow_line_up(party, dropped)
        template = gettext_noop("Gave the battle of %(party)s at %(place)s to %(players)s")
        names = ", ".join(map(str, players))
        audit.log(master, template, reason, party=party, place=battle.place, players=names)


def extend(master: Membership, battle: Battle, until: datetime, reason: str) -> None:
    with ruling(master, battle) as battle:
        require_future(until)
        move_deadline(battle, until)
        template = gettext_noop("Moved the deadline of the battle at %(place)s to %(time)s")
        audit.log(master, template, reason, place=battle.place, time=audit.moment(until))


def move_deadline(battle: Battle, until: datetime) -> None:
    battle.due_at, battle.is_overdue, battle.ruling_due = until, False, None
    if battle.status == Battle.Status.PREPARING:
        battle.choose_by = progress.choice_deadline(timezone.now(), until)
    battle.save()


def roll_dice(master: Membership, battle: Battle, reason: str) -> None:
    with ruling(master, battle) as battle:
        if not kind_of(battle).has_dice or not battle.is_open:
            raise Refusal(_("This battle cannot be settled by dice now."))
        progress.settle_by_dice(battle)
        template = gettext_noop("Settled the battle at %(place)s by dice")
        audit.log(master, template, reason, place=battle.place)


def carry_over(master: Membership, battle: Battle, reason: str) -> None:
    with ruling(master, battle) as battle:
        if battle.turn is None or battle.is_whole or not battle.is_open:
            raise Refusal(_("This battle cannot be carried over."))
        progress.carry_over(battle)
        if battle.status == Battle.Status.CARRIED:
            template = gettext_noop("Carried the battle at %(place)s over to the next turn")
        else:
            template = gettext_noop("Called off the battle at %(place)s, which cannot wait a turn")
        audit.log(master, template, reason, place=battle.place)
