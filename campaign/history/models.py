from django.db import models

from campaign.battles.models import Battle
from campaign.core.fields import VersionedJSONField, new_key
from campaign.core.models import CampaignRow, Turn


class Amendment(CampaignRow):
    """A master's correction to a battle whose turn has closed. It is a draft until applied."""

    campaign_path = "battle__campaign"

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="amendments")
    # Both are a `FiledResult`: what the battle should say, and what that replaced.
    # The first keeps its name because it is a key in exports.
    testimony = VersionedJSONField()
    replaced = VersionedJSONField(null=True)
    applied_in = models.ForeignKey(Turn, models.CASCADE, null=True, related_name="amendments")
    revision = models.CharField(max_length=16, default=new_key)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_draft_amendment", fields=["battle"], condition=models.Q(applied_in=None)
            )
        ]

    def __str__(self) -> str:
        return str(self.battle)


class RetiredSeed(CampaignRow):
    """The seed that an invasion had until a roll-back, kept so that its draws can be checked."""

    campaign_path = "invasion__campaign"

    invasion = models.ForeignKey("invasions.Invasion", models.CASCADE, related_name="retired_seeds")
    seed = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.invasion)
