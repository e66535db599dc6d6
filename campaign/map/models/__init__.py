from campaign.map.models.land import Atlas, Province
from campaign.map.models.troops import Army, Race, Realm, Regiment, Unit

__all__ = ["Army", "Atlas", "Province", "Race", "Realm", "Regiment", "Unit"]
