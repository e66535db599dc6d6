from django import template

from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle
from campaign.map.words import BattleWords, battle_words

register = template.Library()


@register.simple_tag
def own_words(battle: Battle) -> BattleWords:
    return battle_words(battle.campaign, kind_of(battle).province_of(battle))
