from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.battles.models import Battle
from campaign.core.fields import VersionedJSONField
from campaign.core.models import Campaign, CampaignRow, Side, Turn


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


class HeroName(CampaignRow):
    """What a regiment of heroes is called from this turn on. An empty name takes one away."""

    campaign_path = "turn__campaign"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="+", verbose_name=_("turn"))
    side = models.ForeignKey(Side, models.CASCADE, related_name="+", verbose_name=_("side"))
    regiment = models.CharField(max_length=100, editable=False)
    name = models.CharField(_("hero's name"), max_length=40, blank=True)

    class Meta:
        verbose_name = _("hero's name")
        verbose_name_plural = _("heroes' names")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_name_a_turn", fields=["turn", "regiment"])]

    def __str__(self) -> str:
        return self.name or "—"
