"""Where a battle stands, given what has been filed. Runs under the lock."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.battles import news
from campaign.battles.actions import recording
from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party
from campaign.battles.summonses import answer_deadline, is_unanswered
from campaign.core.fields import new_key
from campaign.core.locking import touch
from campaign.core.models import Membership

Status = Battle.Status

UNANSWERED_REPORT_STANDS = timedelta(hours=48)


def review(battle: Battle, now: datetime) -> None:
    if battle.status == Status.PREPARING:
        _review_choices(battle, now)
    if battle.status == Status.FIGHTING:
        _review_reports(battle, now)
    if battle.status == Status.CONFIRMING:
        _review_answers(battle, now)


def next_review(battle: Battle) -> datetime | None:
    if battle.status == Status.PREPARING:
        return battle.choose_by
    return battle.stands_at if battle.status == Status.CONFIRMING else None


def choice_deadline(now: datetime, due_at: datetime) -> datetime:
    """When a party's choice is due: halfway to the deadline, to leave time for the battle."""
    return now + (due_at - now) / 2


def _has_passed(battle: Battle, moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment <= now and battle.campaign.is_running


def _review_choices(battle: Battle, now: datetime) -> None:
    is_late = _has_passed(battle, battle.choose_by, now)
    for party in battle.parties.all():
        if party.must_choose and (is_late or party.is_automated):
            apply_choice(party, None)


def apply_choice(party: Party, choice: Any) -> None:
    battle = party.battle
    is_fought = kind_of(battle).choose(party, choice)
    party.must_choose = False
    if not is_fought:
        finish(battle, Status.CANCELLED)
    elif not any(each.must_choose for each in battle.parties.all()):
        for each in battle.parties.all():
            if each.is_unaware and (deadline := answer_deadline(battle.campaign, battle.due_at)):
                each.summonses.waiting().update(drawn_at=timezone.now(), answer_by=deadline)
            each.is_unaware = False
        _set_status(battle, Status.FIGHTING)
        told = party.opposing_players
        if told:
            news.tell_drawn(battle.campaign, [battle], f"chosen:{battle.key}", told)
    _save_parties(battle)


def _review_reports(battle: Battle, now: datetime) -> None:
    kind, parties = kind_of(battle), battle.parties.all()
    if all(party.is_automated or (kind.has_dice and party.wants_dice) for party in parties):
        settle_by_dice(battle)
    elif _is_reported(battle):
        for party in parties:
            if party.report is None and kind.in_halves:
                party.report = kind.answer(party)
        _ask_for_confirmation(battle, now)


def _is_reported(battle: Battle) -> bool:
    halves_are_in = all(p.report is not None or p.is_automated for p in battle.parties.all())
    return battle.has_reports and (halves_are_in or not kind_of(battle).in_halves)


def _ask_for_confirmation(battle: Battle, now: datetime) -> None:
    assessment = kind_of(battle).assess(battle)
    if not assessment.needs_verdict:
        recording.note_story_outcomes(battle, assessment.winner)
    _save_parties(battle)
    recording.note_players(battle)
    battle.whole_at, battle.stands_at = now, now + UNANSWERED_REPORT_STANDS
    is_disputed = any(party.dispute for party in battle.parties.all())
    # A changed report gives a dispute no more time.
    battle.is_overdue, battle.ruling_due = False, battle.ruling_due if is_disputed else None
    _set_status(battle, Status.DISPUTED if is_disputed else Status.CONFIRMING)
    waited_for = [party for party in battle.parties.all() if not party.has_confirmed]
    news.tell_players(
        battle, waited_for, f"confirm:{battle.revision}", lambda: _("%(battle)s: check the report")
    )
    for party in filter(is_unanswered, waited_for):
        news.tell_teammates(party)


def fall_overdue(battle: Battle) -> None:
    battle.is_overdue = True
    _set_status(battle, battle.status)
    news.tell_masters(battle, "overdue", lambda: _("%(battle)s is overdue"))


def _review_answers(battle: Battle, now: datetime) -> None:
    if all(party.has_confirmed or party.is_automated for party in battle.parties.all()):
        accept_report(battle, Battle.SettledBy.PLAYERS)
    elif _has_passed(battle, battle.stands_at, now):
        accept_report(battle, Battle.SettledBy.SILENCE)


def accept_report(battle: Battle, how: str) -> None:
    """Settle the battle by its report, or refer it to a master if it needs one."""
    campaign, kind = battle.campaign, kind_of(battle)
    assessment = kind.assess(battle)
    site_plays = any(party.is_automated for party in battle.parties.all())
    if assessment.needs_verdict:
        if site_plays:
            battle.verdict = assessment.fair_verdict
        elif campaign.accept_proposals:
            battle.verdict = joint_proposal(battle)
        assessment = kind.assess(battle)
    needs_approval = campaign.approve_reports and how != Battle.SettledBy.DICE
    if assessment.needs_verdict or assessment.query or needs_approval:
        _set_status(battle, Status.REFERRED)
        news.tell_masters(
            battle, f"referred:{battle.revision}", lambda: _("%(battle)s awaits your verdict")
        )
    else:
        settle(battle, how)


def judge_again(battle: Battle) -> None:
    """The rules have changed between a battle's settlement and its turn's aftermath."""
    kind = kind_of(battle)
    was = kind.assess(battle)
    battle.judgement = kind.judge(battle)
    now = kind.assess(battle)
    if now.needs_verdict:
        _clear_result(battle)
        _save_parties(battle)
        accept_report(battle, battle.settled_by)
    else:
        recording.store_result(battle)
    if (now.result, now.winner) != (was.result, was.winner):
        news.tell_players(
            battle,
            battle.parties.all(),
            f"judged:{new_key()}",
            lambda: _("%(battle)s: a change of the rules has changed the result"),
        )


def _clear_result(battle: Battle) -> None:
    battle.result, battle.judgement = "", None
    for party in battle.parties.all():
        party.outcome = ""


def joint_proposal(battle: Battle) -> Any:
    first, *others = (party.proposal for party in battle.parties.all())
    return first if all(proposal == first for proposal in others) else None


def store_report(party: Party, report: Any, story: str, author: Membership) -> None:
    """Store a master's report, which ends every dispute and which no player can change."""
    for each in party.battle.parties.all():
        each.dispute, each.disputed_by = "", None
    party.corrected_by, party.correction_reason = author, ""
    replace_report(party, report, story, author)


def replace_report(party: Party, report: Any, story: str, author: Membership) -> None:
    """A new or changed report reopens the battle, and everyone must confirm it again."""
    battle, kind = party.battle, kind_of(party.battle)
    kind.check_report(party, report)
    if not battle.has_reports:
        recording.forget_players(battle)  # a roll-back may have opened it for other people
    _clear_result(battle)
    for each in battle.parties.all():
        each.has_confirmed, each.proposal, each.wants_dice = False, None, False
        if not kind.in_halves:
            each.report = None
    tell_story(party, story)
    party.report, party.reported_by, party.is_filled_in = report, author, False
    # Whoever reports a whole battle has nothing left to confirm.
    party.has_confirmed = not kind.in_halves and not party.dispute
    _save_parties(battle)
    battle.revision = new_key()
    battle.verdict = battle.whole_at = battle.stands_at = battle.settled_at = None
    battle.verdict_reason = battle.settled_by = ""
    _set_status(battle, Status.FIGHTING)


def tell_story(party: Party, story: str) -> None:
    if story.split() != party.story.split():
        party.story_outcome = ""
    party.story = story


def dispute(party: Party, objection: str, objector: Membership) -> None:
    if party.may_end_dispute(objector):
        party.disputed_by = objector
    # Earlier objections stay, a teammate's among them. One that is sent twice is kept once.
    if f"\n\n{objection}\n\n" not in f"\n\n{party.dispute}\n\n":
        party.dispute = "\n\n".join(filter(None, [party.dispute, objection]))
    party.has_confirmed = False
    party.save()
    battle, cause = party.battle, f"disputed:{party.battle.revision}"
    _set_status(battle, Status.DISPUTED)
    if not battle.is_friendly:
        news.tell_masters(battle, cause, lambda: _("%(battle)s is disputed"))
    news.tell_players(battle, party.opponents, f"told:{cause}", lambda: _("%(battle)s is disputed"))


def take_default_choices(battle: Battle) -> None:
    for party in battle.parties.all():
        if party.must_choose and battle.is_open:
            apply_choice(party, None)


def settle_by_dice(battle: Battle) -> None:
    take_default_choices(battle)
    if battle.status == Status.CANCELLED:
        return
    rolled = kind_of(battle).roll(battle)
    recording.note_players(battle)
    for party in battle.parties.all():
        party.report, party.reported_by = rolled.reports.get(party.key), None
        party.is_filled_in = False
    _save_parties(battle)
    battle.verdict, battle.whole_at, battle.revision = rolled.verdict, timezone.now(), new_key()
    accept_report(battle, Battle.SettledBy.DICE)


def settle(battle: Battle, how: str) -> None:
    battle.settled_by, battle.settled_at = how, timezone.now()
    recording.store_result(battle)
    finish(battle, Status.SETTLED)
    kind_of(battle).settled(battle)
    if how != Battle.SettledBy.PLAYERS:
        cause = f"settled:{battle.revision}"
        news.tell_players(battle, battle.parties.all(), cause, lambda: _("%(battle)s is settled"))


def carry_over(battle: Battle) -> None:
    parties = battle.parties.all()
    if kind_of(battle).may_wait(battle):
        finish(battle, Status.CARRIED)
        news.tell_players(
            battle, parties, "carried", lambda: _("%(battle)s is carried over to the next turn")
        )
    else:
        finish(battle, Status.CANCELLED)
        news.tell_players(
            battle, parties, "lapsed", lambda: _("%(battle)s was not played in time, and is off")
        )


def finish(battle: Battle, status: str) -> None:
    battle.is_overdue = False
    recording.note_players(battle)
    _set_status(battle, status)


def _set_status(battle: Battle, status: str) -> None:
    battle.status = status
    battle.save()
    touch(battle.campaign)


def _save_parties(battle: Battle) -> None:
    for party in battle.parties.all():
        party.save()
