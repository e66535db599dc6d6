from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.core.fields import VersionedJSONField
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


class Arrival(CampaignRow):
    """The position just after a side joined in mid-war, for a roll-back to bring it in again."""

    campaign_path = "side__campaign"

    side = models.OneToOneField(Side, models.CASCADE, related_name="arrival")
    state = VersionedJSONField()

    class Meta:
        verbose_name = _("late side")
        verbose_name_plural = _("late sides")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.side)
