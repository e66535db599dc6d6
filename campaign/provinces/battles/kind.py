from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaign.battles.kinds import Assessment, BattleKind, DataForm, Posted, Rolled
from campaign.battles.models import Battle, Party
from campaign.core.knowledge import progress_of
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.core.registry import Panel
from campaign.map.world import rules_of
from campaign.provinces import storage
from campaign.provinces.battles import panels, records, wording
from campaign.provinces.battles.forms import AmbushForm, HalfForm, OpponentsHalfForm
from campaign.provinces.values import Movement
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.events import Event
from campaign.rules.provinces.events import BattleEnded
from campaign.rules.provinces.reports import check_regiments


def assessment_of(battle: Battle, judgement: rules.Judgement) -> Assessment:
    winner = str(battle.party(judgement.winner)) if judgement.winner else ""
    return Assessment(
        summary=wording.result_text(judgement.result, winner),
        result=judgement.result.value if judgement.result else "",
        winner=judgement.winner,
        needs_verdict=judgement.needs_verdict,
    )


class WarBattle(BattleKind):
    """What a war's battles have in common, whether armies are regiments or points."""

    def title(self, party: Party) -> str:
        return wording.battle_title(party.briefing["kind"], party.battle.place)

    def is_told_in(self, battle: Battle, events: Sequence[Event]) -> bool:
        return any(isinstance(e, BattleEnded) and e.province == battle.subject for e in events)

    def verdicts(self, battle: Battle) -> list[tuple[Any, str]]:
        draw = rules.Verdict(rules.Result.DRAW)
        wins = [
            (codec.dump(rules.Verdict(result, party.key)), wording.result_text(result, str(party)))
            for party in battle.parties.all()
            for result in (rules.Result.VICTORY, rules.Result.ROUT)
        ]
        return [(codec.dump(draw), wording.result_text(draw.result, "")), *wins]


class ProvinceBattle(WarBattle):
    key = records.KIND

    def briefing(self, party: Party) -> Panel:
        return panels.briefing(party)

    def list_limit(self, party: Party) -> int:
        return records.briefing_of(party).values[party.key]

    def may_wait(self, battle: Battle) -> bool:
        """An ambush cannot be carried over, since scouts are out for one turn only."""
        return not any(party.briefing.get("ambusher") for party in battle.parties.all())

    def choice_form(self, party: Party, posted: Posted) -> DataForm:
        return AmbushForm(party, **posted)

    def choose(self, party: Party, choice: dict[str, int] | None) -> bool:
        battle = party.battle
        assert battle.turn is not None
        movement: Movement = progress_of(battle.turn)
        progress = movement.upon(storage.read_state(battle.campaign))
        progress = rules.commit_ambush(progress, battle.subject, choice)
        party.choice = {"figures": choice}
        if battle.subject not in progress.battles:
            return False
        for each in battle.parties.all():
            each.briefing = codec.dump(rules.brief(progress, battle.subject, each.key))
        return True

    def report_form(self, party: Party, posted: Posted, draft: Any) -> DataForm:
        return HalfForm(party, codec.load(rules.Half, draft or {}), **posted)

    def opponents_form(self, party: Party, posted: Posted) -> DataForm:
        return OpponentsHalfForm(party, records.half_of(party), **posted)

    def check_report(self, party: Party, report: Any) -> None:
        briefing, half = records.briefing_of(party), codec.load(rules.Half, report)
        check_regiments(briefing.regiments, half)
        if half.refuge is not None and half.refuge not in briefing.refuges:
            raise Refusal(_("This force cannot retreat there."))

    def judge(self, battle: Battle) -> Any:
        return codec.dump(records.judge(battle))

    def assess(self, battle: Battle) -> Assessment:
        judgement = records.judged(battle).judgement
        return replace(
            assessment_of(battle, judgement),
            fair_verdict=codec.dump(rules.suggest_verdict(judgement)),
            query=_("the winner has no figure left standing") if judgement.needs_approval else "",
        )

    def outcome(self, battle: Battle, reader: Party | None) -> Panel:
        return panels.outcome(battle, reader)

    def roll(self, battle: Battle) -> Rolled:
        settings = rules_of(battle.campaign)
        report = rules.roll_report(settings, records.fight_of(battle), self.dice(battle))
        halves = {party: codec.dump(half) for party, half in report.halves.items()}
        return Rolled(halves, report.verdict and codec.dump(report.verdict))

    def extras(self, battle: Battle, seat: Membership, *, for_master: bool) -> list[Panel]:
        if for_master and battle.may_be_ruled_on and battle.status != Battle.Status.PREPARING:
            context = {"battle": battle, "set": battle.wounded.count()}
            return [Panel("provinces/_wounded.html", context)]
        return []
