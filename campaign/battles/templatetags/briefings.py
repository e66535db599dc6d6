from django import template

from campaign.battles.kinds import kind_of
from campaign.battles.models import Battle, Party
from campaign.map.words import BattleWords, battle_words

register = template.Library()


@register.simple_tag
def own_words(battle: Battle, reader: Party | None = None) -> BattleWords:
    province = "" if reader and reader.is_veiled else kind_of(battle).province_of(battle)
    return battle_words(battle.campaign, province)
