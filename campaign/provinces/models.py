from django.db import models

from campaign.battles.models import Battle
from campaign.core.fields import VersionedJSONField
from campaign.core.models import Campaign, CampaignRow


class Situation(CampaignRow):
    """The part of a war's state that only turn steps write."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="situation")
    data = VersionedJSONField()

    def __str__(self) -> str:
        return str(self.campaign)


class Wounded(CampaignRow):
    """A master's number of wounded for one regiment, in place of the dice (P36)."""

    campaign_path = "battle__campaign"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="wounded")
    regiment = models.CharField(max_length=100)
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_number_each", fields=["battle", "regiment"])
        ]

    def __str__(self) -> str:
        return f"{self.regiment}: {self.count}"
