"""The invasion ladder: a series of battles for one province."""

from campaign.rules.invasion.house_rules import Rules
from campaign.rules.invasion.ladder import (
    advance,
    agree_garrisons,
    concede,
    declare_counterattack,
    prospects,
    start,
    stopped,
    surrender,
)
from campaign.rules.invasion.scenario import BattleEntry
from campaign.rules.invasion.stages import LINE, STAGES, MapBy, Mode, Outcome, Role, Status
from campaign.rules.invasion.state import Ladder, summary, time_limit

__all__ = [
    "LINE",
    "STAGES",
    "BattleEntry",
    "Ladder",
    "MapBy",
    "Mode",
    "Outcome",
    "Role",
    "Rules",
    "Status",
    "advance",
    "agree_garrisons",
    "concede",
    "declare_counterattack",
    "prospects",
    "start",
    "stopped",
    "summary",
    "surrender",
    "time_limit",
]
