from django.db import models

from campaign.core.models import CampaignRow, Side, Turn


class MissedTurn(CampaignRow):
    """A side neither gave an order nor pressed Ready."""

    campaign_path = "turn__campaign"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="misses")
    side = models.ForeignKey(Side, models.CASCADE, related_name="misses")

    class Meta:
        constraints = [models.UniqueConstraint(name="missed_once", fields=["turn", "side"])]

    def __str__(self) -> str:
        return f"{self.side}: {self.turn}"
