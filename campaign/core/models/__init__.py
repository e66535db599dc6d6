from campaign.core.models.base import CampaignRow
from campaign.core.models.campaign import Campaign, Holiday
from campaign.core.models.log import Heartbeat, LogEntry
from campaign.core.models.sides import MASTERS, PUBLIC, Membership, Side
from campaign.core.models.turn import Report, Step, Tally, Turn, View

__all__ = [
    "MASTERS",
    "PUBLIC",
    "Campaign",
    "CampaignRow",
    "Heartbeat",
    "Holiday",
    "LogEntry",
    "Membership",
    "Report",
    "Side",
    "Step",
    "Tally",
    "Turn",
    "View",
]
