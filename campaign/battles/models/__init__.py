from campaign.battles.models.army_lists import ArmyList, KeptList
from campaign.battles.models.attachments import Attachment, upload_name
from campaign.battles.models.battle import Appearance, Battle, BattleQuerySet, Party
from campaign.battles.models.notes import Note
from campaign.battles.models.summonses import Summons

__all__ = [
    "Appearance",
    "ArmyList",
    "Attachment",
    "Battle",
    "BattleQuerySet",
    "KeptList",
    "Note",
    "Party",
    "Summons",
    "upload_name",  # a migration names it here
]
