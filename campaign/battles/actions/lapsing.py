"""What the site does to a battle whose time has run out. Runs under the lock."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles import news
from campaign.battles.actions import progress
from campaign.battles.fates import Fate, default_of, may_be_held_over, waits_for_a_master
from campaign.battles.kinds import kind_of, result_of
from campaign.battles.meetings import is_agreed
from campaign.battles.models import Appearance, Battle, Party
from campaign.core import audit, schedule
from campaign.core.models import Turn
from campaign.core.refusals import Refusal
from campaign.rules.errors import RuleError

# The least that a master gets for a ruling, and a player for his half of a report.
A_DAY = timedelta(days=1)

# What a party keeps when its battle is carried into the next turn.
_FILED = (
    *("report", "story", "story_outcome", "reported_by_id", "corrected_by_id"),
    *("correction_reason", "has_confirmed", "dispute", "disputed_by_id", "proposal"),
    "is_filled_in",
)


def review(battle: Battle, now: datetime) -> datetime | None:
    """Take each default that is due. Says when the next one is."""
    while battle.is_open:
        _start_clocks(battle, now)
        if battle.status == Battle.Status.PREPARING:
            return None
        is_fighting = battle.status == Battle.Status.FIGHTING and not battle.is_overdue
        if is_fighting and battle.due_at and battle.due_at > now:
            # Nothing is due before the deadline, and `default_of` would cost a query.
            return _next_look(battle, battle.due_at, now)
        default = default_of(battle)
        if default is None:
            return None
        if default.at > now:
            return _next_look(battle, default.at, now)
        _take(default.fate, battle)
    return None


def _next_look(battle: Battle, falls_at: datetime, now: datetime) -> datetime:
    return min(at for at in (falls_at, battle.fill_from) if at and at > now)


def _start_clocks(battle: Battle, now: datetime) -> None:
    days = battle.campaign.rulings_wait_days
    if days is None:
        return
    if waits_for_a_master(battle) and battle.ruling_due is None:
        battle.ruling_due = schedule.deadline_after(battle.campaign, now, timedelta(days=days))
        if battle.turn and battle.due_at and battle.is_whole and not may_be_held_over(battle):
            battle.ruling_due = min(battle.ruling_due, max(battle.due_at, now + A_DAY))
        battle.save(update_fields=["ruling_due"])
    if battle.has_reports and not battle.is_whole and battle.fill_from is None:
        # Half a report that comes before the agreed game must not decide it unplayed.
        played_at = battle.meet_at if is_agreed(battle) else None
        battle.fill_from = max(now, played_at or now) + A_DAY
        battle.save(update_fields=["fill_from"])
    if battle.fill_from and battle.fill_from <= now and not battle.is_whole:
        authors = [party for party in battle.parties.all() if party.report is not None]
        news.tell_players(
            battle, authors, "fill", lambda: _("%(battle)s: you may fill in the other half")
        )


def _take(fate: Fate, battle: Battle) -> None:
    if fate == Fate.TO_A_MASTER:
        progress.fall_overdue(battle)
    elif fate == Fate.CARRIED:
        progress.carry_over(battle)
        if battle.status == Battle.Status.CARRIED:
            _log(battle, gettext_noop("Carried the battle at %(place)s over to the next turn"))
    elif fate == Fate.OFF:
        progress.finish(battle, Battle.Status.CANCELLED)
        parties = battle.parties.all()
        news.tell_players(battle, parties, "off", lambda: _("%(battle)s has no result, and is off"))
    elif fate == Fate.BY_THE_REPORT:
        _judge_by_the_report(battle)
    else:
        _roll(battle)


def _judge_by_the_report(battle: Battle) -> None:
    assessment = kind_of(battle).assess(battle)
    if assessment.needs_verdict or assessment.query:
        agreed = progress.joint_proposal(battle) if assessment.needs_verdict else None
        battle.verdict = agreed or assessment.fair_verdict
    progress.settle(battle, Battle.SettledBy.SITE)
    _log(battle, gettext_noop("Gave the result at %(place)s by the report"))


def _roll(battle: Battle) -> None:
    """Dice ignore the report and the objection, so that nobody gains by inventing either."""
    reported = result_of(battle)
    progress.settle_by_dice(battle)
    if reported:
        template = gettext_noop("Settled the battle at %(place)s by dice. Reported: %(result)s")
        _log(battle, template, result=reported.summary)
    else:
        _log(battle, gettext_noop("Settled the battle at %(place)s by dice"))


def _log(battle: Battle, template: str, **params: object) -> None:
    audit.log_as_site(battle.campaign, template, place=battle.place, **params)


def take_up(turn: Turn, now: datetime) -> None:
    """The battles that were carried into this turn go on from what had been filed."""
    if turn.campaign.rulings_wait_days is None:
        return
    carried = turn.campaign.battles.standing().filter(
        turn__number=turn.number - 1, status=Battle.Status.CARRIED, parties__report__isnull=False
    )
    earlier = {battle.subject: battle for battle in carried.distinct().with_parties()}
    for battle in turn.battles.filter(subject__in=earlier).with_parties():
        filed = {party.key: party for party in earlier[battle.subject].parties.all()}
        if all(_still_fits(party, filed.get(party.key)) for party in battle.parties.all()):
            for party in battle.parties.all():
                _inherit(party, filed[party.key])
            battle.fill_from = now
            battle.save(update_fields=["fill_from"])


def _still_fits(party: Party, filed: Party | None) -> bool:
    """A master may have changed the forces since. The report is then only a draft."""
    if filed is None:
        return False
    try:
        if filed.report is not None:
            kind_of(party.battle).check_report(party, filed.report)
    except (RuleError, Refusal):
        return False
    return True


def _inherit(party: Party, filed: Party) -> None:
    for name in _FILED:
        setattr(party, name, getattr(filed, name))
    party.save()
    Appearance.objects.bulk_create(
        Appearance(party=party, seat_id=each.seat_id, user=each.user, is_author=each.is_author)
        for each in filed.appearances.all()
    )
