"""What the site will do to an open battle if nobody acts, and when. Pages say it beforehand."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle
from campaign.core.models import Campaign
from campaign.core.rulesets import turn_ruleset_of
from campaign.ui.times import when_text

Status, Overdue = Battle.Status, Campaign.Overdue


class Fate(Enum):
    TO_A_MASTER = auto()
    CARRIED = auto()
    DICE = auto()
    # A friendly is never rolled.
    OFF = auto()
    # The players agree on what happened, so the report is judged without a master.
    BY_THE_REPORT = auto()


@dataclass(frozen=True)
class Default:
    fate: Fate
    at: datetime


def waits_for_a_master(battle: Battle) -> bool:
    return battle.is_overdue or battle.status in (Status.DISPUTED, Status.REFERRED)


def may_be_filled_in(battle: Battle) -> bool:
    """Whether the time has come when the author of one half may write the other."""
    is_due = battle.fill_from is not None and battle.fill_from <= timezone.now()
    return is_due and battle.campaign.rulings_wait_days is not None


def default_of(battle: Battle) -> Default | None:
    if battle.is_friendly and battle.due_at and battle.status in (Status.FIGHTING, Status.DISPUTED):
        return Default(Fate.OFF, max(battle.due_at, battle.stands_at or battle.due_at))
    if waits_for_a_master(battle):
        return _without_a_master(battle)
    if battle.status in (Status.PREPARING, Status.FIGHTING) and battle.due_at:
        return Default(_if_overdue(battle), battle.due_at)
    return None


def _if_overdue(battle: Battle) -> Fate:
    campaign, kind = battle.campaign, kind_of(battle)
    if battle.has_reports:
        if campaign.rulings_wait_days is None or battle.turn is None:
            return Fate.TO_A_MASTER
        return Fate.CARRIED if may_be_held_over(battle) else Fate.DICE
    policy = campaign.overdue
    if policy == Overdue.ONCE and battle.turn is not None:
        may_be_carried = _has_next_turn(battle) and carried_from(battle) is None
        policy = Overdue.CARRY if may_be_carried else Overdue.DICE
    if policy == Overdue.DICE and kind.has_dice:
        return Fate.DICE
    return Fate.CARRIED if policy == Overdue.CARRY and battle.turn else Fate.TO_A_MASTER


def _without_a_master(battle: Battle) -> Default | None:
    if battle.campaign.rulings_wait_days is None or battle.ruling_due is None:
        return None
    if battle.due_at and battle.due_at < battle.ruling_due and may_be_held_over(battle):
        return Default(Fate.CARRIED, battle.due_at)
    if battle.status == Status.REFERRED:
        assessment = kind_of(battle).assess(battle)
        is_in_doubt = assessment.needs_verdict or assessment.query
        if not is_in_doubt or assessment.fair_verdict is not None:
            return Default(Fate.BY_THE_REPORT, battle.ruling_due)
    return Default(Fate.DICE, battle.ruling_due)


def may_be_held_over(battle: Battle) -> bool:
    """Whether its turn may close without it: once for half a report, and once for a whole one."""
    if not battle.has_reports or not _has_next_turn(battle):
        return False
    earlier = carried_from(battle)
    return earlier is None or not (earlier.is_whole if battle.is_whole else earlier.has_reports)


def _has_next_turn(battle: Battle) -> bool:
    if battle.turn is None or not kind_of(battle).may_wait(battle):
        return False
    last = turn_ruleset_of(battle.campaign).last_turn(battle.campaign)
    return last is None or battle.turn.number < last


def carried_from(battle: Battle) -> Battle | None:
    """The same battle in the turn before, if it was carried over."""
    if battle.turn is None:
        return None
    earlier = battle.campaign.battles.standing().filter(turn__number=battle.turn.number - 1)
    return earlier.filter(subject=battle.subject, status=Status.CARRIED).first()


def fate_text(battle: Battle) -> str:
    """What follows the deadline of a report, or the wait for a master."""
    default = default_of(battle)
    if default is None:
        return ""
    if waits_for_a_master(battle):
        return _wait_text(default.fate) % {"time": when_text(default.at)}
    if default.fate == Fate.TO_A_MASTER:
        return _("After that a master decides.")
    if default.fate == Fate.DICE:
        return _("With none by then, dice settle the battle.")
    if kind_of(battle).may_wait(battle):
        return _("With none by then, the battle is carried over to the next turn.")
    return _("With none by then, the battle is off.")


def _wait_text(fate: Fate) -> str:
    if fate == Fate.OFF:
        return _("With no agreement or ruling by %(time)s, the game is off.")
    if fate == Fate.CARRIED:
        return _("With no ruling by %(time)s, the turn goes on and this waits for the next.")
    if fate == Fate.BY_THE_REPORT:
        return _("With no ruling by %(time)s, the site gives the result by the report.")
    return _("With no ruling by %(time)s, dice settle the battle, whatever was reported.")
