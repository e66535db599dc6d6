"""What a battle's stored report and verdict say."""

from dataclasses import replace

from campaign.battles.kinds import reporter_of
from campaign.battles.models import Battle, Party
from campaign.invasions.position import Briefing, InvasionReport, Verdict
from campaign.invasions.wording import Names
from campaign.rules import codec
from campaign.rules.invasion import Ladder, Outcome, Role


def briefing_of(party: Party) -> Briefing:
    return codec.load(Briefing, party.briefing)


def terms_of(battle: Battle) -> Briefing:
    """The invader's briefing, for what both parties share."""
    return briefing_of(battle.parties.all()[0])


def as_briefed(ladder: Ladder, battle: Battle) -> Ladder:
    """The ladder under the house rules that its open battle was briefed with.

    Garrisons may be agreed during a battle, so those are today's.
    """
    briefed = terms_of(battle).ladder.rules
    return replace(ladder, rules=replace(briefed, garrisons=ladder.rules.garrisons))


def parties_of(battle: Battle) -> dict[Role, Party]:
    return {Role(party.briefing["role"]): party for party in battle.parties.all()}


def names_of(battle: Battle) -> Names:
    return {role: str(party) for role, party in parties_of(battle).items()}


def report_of(battle: Battle) -> InvasionReport | None:
    reporter = reporter_of(battle)
    return codec.load(InvasionReport, reporter.report) if reporter else None


def verdict_of(battle: Battle) -> Verdict | None:
    return None if battle.verdict is None else codec.load(Verdict, battle.verdict)


def decision_of(battle: Battle) -> tuple[Outcome, bool]:
    """The outcome, and whether the crossings were taken. A verdict overrides the report."""
    if verdict := verdict_of(battle):
        return verdict.outcome, True
    report = report_of(battle)
    if report is None:
        raise ValueError(f"Battle {battle.key} has neither a report nor a verdict")
    return report.outcome, report.crossings_taken
