from campaign.core.models import Campaign
from campaign.map.models import OwnWords
from campaign.rules.words import WordsEntry


def store_words(campaign: Campaign, words: WordsEntry) -> None:
    OwnWords.objects.update_or_create(campaign=campaign, defaults=words.model_dump(mode="json"))
