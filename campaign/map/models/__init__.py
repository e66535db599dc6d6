from campaign.map.models.land import Atlas, Province
from campaign.map.models.score import ScoreAward
from campaign.map.models.troops import Army, Race, Realm, Regiment, Unit
from campaign.map.models.words import OwnWords

__all__ = [
    "Army",
    "Atlas",
    "OwnWords",
    "Province",
    "Race",
    "Realm",
    "Regiment",
    "ScoreAward",
    "Unit",
]
