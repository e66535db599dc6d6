"""What an export may hold of invasions."""

from campaign.core.rulesets import ExportRules
from campaign.invasions.actions.checkpoints import Snapshot
from campaign.invasions.position import Briefing, InvasionReport, Position, Verdict
from campaign.rules.invasion import Ladder

EXPORT = ExportRules(
    shapes={
        "battles.battle.verdict": Verdict,
        "battles.party.briefing": Briefing,
        "battles.party.proposal": Verdict,
        "battles.party.report": InvasionReport,
        "invasions.checkpoint.data": Snapshot,
        "invasions.invasion.refuges": dict[str, str],
        "invasions.invasion.stored_position": Position,
        "invasions.result.stored_after": Ladder,
        "invasions.result.stored_before": Position,
    }
)
