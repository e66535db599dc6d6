"""The ladder's rules as players read them, in a league and in a province war alike."""

from itertools import chain

from campaign.core.house_rules import settings_by_rule
from campaign.core.registry import Panel
from campaign.invasions import wording
from campaign.invasions.house_rules import HouseRules
from campaign.rules.invasion import STAGES, Ladder
from campaign.rules.invasion.stages import SCREEN_HELD

# Of these there is nothing to say until they are set.
_OPTIONAL = ("ends_on", "series", "claims_a_week", "far_challenges", "score_for", "score_to_win")


def ladder_rules(house: HouseRules, *, is_a_league: bool = False, has_map: bool = True) -> Panel:
    ladders = [Ladder(house.ladder, stage=n, mode=stage.mode) for n, stage in STAGES.items()]
    stages = [
        {
            "name": wording.stage_text(ladder.stage),
            "map_by": wording.MAP_BY[ladder.map_by],
            "mode": wording.MODES[ladder.mode],
            "minutes": ladder.minutes,
            "is_spur": ladder.stage == SCREEN_HELD,
        }
        for ladder in ladders
    ]
    settings = chain.from_iterable(settings_by_rule(house).values())
    context = {
        "settings": [each for each in settings if each.is_changed or each.name not in _OPTIONAL],
        "house": house,
        "stages": stages,
        "is_series": house.ladder.series is not None,
        "rules": wording.SERIES_RULES if house.ladder.series else wording.RULES,
        "is_a_league": is_a_league,
        "has_map": has_map,
    }
    return Panel("invasions/_rulebook.html", context)
