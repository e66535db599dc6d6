"""What an export may hold of a province war."""

from typing import Literal

from campaign.core.rulesets import ExportRules
from campaign.provinces.battles.points_records import GameReport, PointsJudged, Retreat
from campaign.provinces.battles.records import Judged
from campaign.provinces.orders.storage import Kind
from campaign.provinces.values import Unseen
from campaign.rules import provinces as rules

EXPORT = ExportRules(
    shapes={
        "battles.battle.judgement": Judged | PointsJudged,
        "battles.battle.verdict": rules.Verdict,
        "battles.party.briefing": rules.Briefing | rules.PointsBriefing,
        "battles.party.choice": dict[Literal["figures"], dict[str, int] | None] | Retreat,
        "battles.party.proposal": rules.Verdict,
        "battles.party.report": rules.Half | GameReport,
        "provinces.situation.data": Unseen,
    },
    lines={
        Kind.ORDER: rules.Order,
        Kind.RECRUIT: rules.Recruit,
        Kind.REGROUP: str,
        Kind.SHIFT: rules.Shift,
        Kind.GIFT: rules.Gift,
        Kind.PURCHASE: rules.Purchase,
        Kind.TRANSFER: rules.Transfer,
    },
    ceilings={"count": rules.MOST_FIGURES},  # the site rolls a die for each figure
)
