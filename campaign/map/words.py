"""Reading what the master has written about the game."""

from dataclasses import dataclass

from campaign.core.models import Campaign
from campaign.map.models import OwnWords


def words_of(campaign: Campaign) -> OwnWords:
    """An empty, unsaved row if he has written nothing."""
    return OwnWords.objects.filter(campaign=campaign).first() or OwnWords(campaign=campaign)


@dataclass(frozen=True)
class Passage:
    """Markdown under a heading, which is empty for the text that every battle has."""

    heading: str
    text: str


@dataclass(frozen=True)
class BattleWords:
    game: str
    passages: tuple[Passage, ...]

    def __bool__(self) -> bool:
        return bool(self.game or self.passages)


def battle_words(campaign: Campaign, province: str) -> BattleWords:
    """The master's texts for a battle: for its province, if any, its terrain, and every battle."""
    words, passages = words_of(campaign), []
    if land := campaign.provinces.filter(key=province).defer("shape").first():
        passages.append(Passage(land.name, land.note))
        passages.append(Passage(land.get_terrain_display(), words.terrains.get(land.terrain, "")))
    passages.append(Passage("", words.briefing))
    return BattleWords(words.game, tuple(passage for passage in passages if passage.text))
