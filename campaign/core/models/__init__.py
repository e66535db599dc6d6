from campaign.core.models.base import CampaignRow, name_of
from campaign.core.models.campaign import Campaign, Holiday
from campaign.core.models.log import Grace, Heartbeat, LogEntry
from campaign.core.models.sides import MASTERS, PUBLIC, Membership, Side
from campaign.core.models.turn import Report, Step, Tally, Turn, View

__all__ = [
    "MASTERS",
    "PUBLIC",
    "Campaign",
    "CampaignRow",
    "Grace",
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
    "name_of",
]
