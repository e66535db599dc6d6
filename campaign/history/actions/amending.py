"""Put a wrong report right turns later, without a roll-back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.battles.actions import recording
from campaign.battles.kinds import kind_of, verdict_text
from campaign.battles.models import Battle, BattleQuerySet, Party
from campaign.battles.rights import may_rule
from campaign.core import audit
from campaign.core.editing import edited
from campaign.core.fields import new_key
from campaign.core.locking import acting, require_under_way
from campaign.core.models import Campaign, Membership, Step, Turn
from campaign.core.refusals import Refusal
from campaign.core.rulesets import Change, turn_ruleset_of
from campaign.history import news
from campaign.history.filed_result import FiledResult
from campaign.history.models import Amendment
from campaign.rules import codec


def amendable(campaign: Campaign) -> BattleQuerySet:
    return campaign.battles.counted().filter(turn__phase=Turn.Phase.CLOSED).with_parties()


def draft_of(battle: Battle) -> Amendment:
    """The stored draft, or an unsaved one that changes nothing yet."""
    draft = battle.amendments.filter(applied_in=None).first()
    return draft or Amendment(battle=battle, testimony=codec.dump(FiledResult.of(battle)))


def filed_result_of(amendment: Amendment) -> FiledResult:
    return codec.load(FiledResult, amendment.testimony)


def seen_key(campaign: Campaign, draft: Amendment) -> str:
    """A value that changes with the draft or today's position, which decide its effect."""
    return f"{draft.revision}.{campaign.revision}"


@contextmanager
def _amending(master: Membership, battle: Battle) -> Iterator[tuple[Campaign, Amendment]]:
    with acting(master, as_master=True) as campaign:
        require_under_way(campaign)
        fresh = amendable(campaign).filter(pk=battle.pk).first()
        if fresh is None:
            raise Refusal(_("This battle's turn has been rolled back."))
        if not may_rule(master, fresh):
            raise Refusal(_("You have a stake in this battle, so another master rules on it."))
        draft = draft_of(fresh)
        draft.battle = fresh
        yield campaign, draft


def _save(draft: Amendment, filed: FiledResult) -> None:
    draft.testimony, draft.revision = codec.dump(filed), new_key()
    draft.save()


def draft_report(master: Membership, party: Party, report: Any) -> None:
    """As at the table, a changed report voids the verdict that was given on the old one."""
    with _amending(master, party.battle) as (_campaign, draft):
        kind, filed = kind_of(draft.battle), filed_result_of(draft)
        kind.check_report(draft.battle.party(party.key), report)
        others = filed.reports if kind.in_halves else dict.fromkeys(filed.reports)
        _save(draft, FiledResult(reports=others | {party.key: report}))


def draft_verdict(master: Membership, battle: Battle, verdict: Any) -> None:
    """Set the draft's verdict, or with None let the reports decide."""
    with _amending(master, battle) as (_campaign, draft):
        if verdict is not None and not verdict_text(draft.battle, verdict):
            raise Refusal(_("That verdict cannot be given for this battle."))
        _save(draft, FiledResult(reports=filed_result_of(draft).reports, verdict=verdict))


def discard(master: Membership, battle: Battle) -> None:
    with _amending(master, battle):
        battle.amendments.filter(applied_in=None).delete()


def reckon(campaign: Campaign, draft: Amendment) -> tuple[Any, Sequence[Change]]:
    """Play the old aftermath again with its own dice: today's position adjusted, and how."""
    ruleset, amended = turn_ruleset_of(campaign), filed_result_of(draft).upon(draft.battle)
    if kind_of(amended).assess(amended).needs_verdict:
        raise Refusal(_("The table gives no result here: give a verdict."))
    step = Step.objects.select_related("turn").get(turn=amended.turn, kind=Step.Kind.CLOSE)
    before = codec.load(ruleset.state_type, step.before)
    progress = codec.load(ruleset.progress_type, step.progress)
    reports = codec.load(ruleset.reports_type, step.given)
    for earlier in amendable(campaign).filter(turn=step.turn, amendments__applied_in__isnull=False):
        reports = ruleset.with_report(reports, earlier)
    corrected = ruleset.with_report(reports, amended)
    was = ruleset.close(before, progress, reports, step.turn.dice)[0]
    would = ruleset.close(before, progress, corrected, step.turn.dice)[0]
    return ruleset.adjust(campaign, was, would, ruleset.read_state(campaign))


def apply(master: Membership, battle: Battle, seen: str, reason: str) -> None:
    with _amending(master, battle) as (campaign, draft):
        turn = campaign.turn
        if turn is None or turn.phase != Turn.Phase.ORDERS:
            raise Refusal(_("Battles are being fought. Apply this when the next turn has opened."))
        if draft.pk is None or seen != seen_key(campaign, draft):
            raise Refusal(_("Something has changed since you opened this page. Look at it again."))
        ruleset = turn_ruleset_of(campaign)
        state, changes = reckon(campaign, draft)
        ruleset.write_state(campaign, state)
        # A side may come back at once, but only an aftermath puts one out.
        campaign.sides.exclude(key__in=ruleset.standing(state).out).update(is_out=False)

        filed = replace(filed_result_of(draft), reason=reason)
        draft.replaced, draft.applied_in = codec.dump(FiledResult.of(draft.battle)), turn
        _save(draft, filed)
        _rewrite(draft.battle, filed)
        _log(master, draft.battle, changes, reason)
        news.tell_amendment(campaign, draft, changes, reason)
        edited(campaign)


def _log(master: Membership, battle: Battle, changes: Sequence[Change], reason: str) -> None:
    template = gettext_noop("Amended the battle at %(place)s (%(turn)s). Adjusted: %(changes)s")
    applied = "; ".join(change.text for change in changes if change.applies) or "—"
    audit.log(master, template, reason, place=battle.place, turn=battle.turn, changes=applied)


def _rewrite(battle: Battle, filed: FiledResult, *, is_amended: bool = True) -> None:
    rewritten = filed.upon(battle)
    rewritten.revision, rewritten.is_amended = new_key(), is_amended
    recording.store_result(rewritten)
    Party.objects.bulk_update(rewritten.parties.all(), ["report"])


def applied_in(campaign: Campaign) -> QuerySet[Amendment]:
    """The amendments in force, the newest first."""
    applied = Amendment.objects.filter(battle__campaign=campaign, applied_in__isnull=False)
    return applied.select_related("battle__turn", "applied_in").order_by("-pk")


def undo_from(turn: Turn) -> list[Battle]:
    """Undo the amendments applied in this turn or later. Gives the older battles that had them."""
    restored = []
    for amendment in applied_in(turn.campaign).filter(applied_in__number__gte=turn.number):
        battle = amendment.battle
        # A battle that is itself rolled back keeps its better report, as the draft of its replay.
        if battle.turn is not None and battle.turn.number < turn.number:
            restored.append(battle.pk)
            earlier = battle.amendments.exclude(applied_in=None).exclude(pk=amendment.pk)
            replaced = codec.load(FiledResult, amendment.replaced)
            _rewrite(battle, replaced, is_amended=earlier.exists())
            if not battle.amendments.filter(applied_in=None).exists():
                amendment.applied_in = amendment.replaced = None
                amendment.save()
                continue
        amendment.delete()
    return list(Battle.objects.filter(pk__in=restored).with_parties())
