"""The ladder's rules as players read them, in a league and in a province war alike."""

from campaign.core.registry import Panel
from campaign.invasions import wording
from campaign.invasions.position import HouseRules
from campaign.rules.invasion import STAGES, Ladder
from campaign.rules.invasion.stages import SCREEN_HELD


def ladder_rules(house: HouseRules, *, is_a_league: bool = False) -> Panel:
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
    context = {
        "house": house,
        "stages": stages,
        "rules": wording.RULES,
        "garrisons": wording.stages_text(house.ladder.garrisons),
        "is_a_league": is_a_league,
    }
    return Panel("invasions/_rulebook.html", context)
