from functools import reduce
from typing import TYPE_CHECKING, Any, ClassVar, cast

from django.db import models

if TYPE_CHECKING:
    from campaign.core.models.campaign import Campaign


class CampaignRow(models.Model):
    """A row that belongs to one campaign, which the lookup `campaign_path` leads to."""

    campaign_path: ClassVar[str] = "campaign"

    class Meta:
        abstract = True

    def owning_campaign(self) -> "Campaign":
        row: Any = self
        return cast("Campaign", reduce(getattr, self.campaign_path.split("__"), row))
