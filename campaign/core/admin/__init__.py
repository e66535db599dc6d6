from campaign.core.admin import campaigns, records, site_wide
from campaign.core.admin.base import CampaignAdmin, CampaignInline, ReadOnlyAdmin

__all__ = ["CampaignAdmin", "CampaignInline", "ReadOnlyAdmin", "campaigns", "records", "site_wide"]
