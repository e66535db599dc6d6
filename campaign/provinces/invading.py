"""Where a province war meets the invasion tracker (I15).

The war's state says which provinces are being invaded, and the tracker how each ladder stands.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaign.core.models import Campaign, Turn
from campaign.invasions.actions.opening import begin
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.models import Invasion
from campaign.rules import provinces as rules
from campaign.rules.invasion import BattleEntry, Rules, Status
from campaign.rules.provinces.scenario import ProvincesScenario


def open_invasions(turn: Turn, progress: rules.TurnInProgress) -> None:
    ladder = progress.state.world.rules.invasion
    for province in progress.opened_invasions:
        war = progress.state.invasions[province]
        _open(turn.campaign, province, (war.invader, war.defender), turn.number, ladder)


def load_invasions(campaign: Campaign, scenario: ProvincesScenario) -> None:
    """Those that a scenario begins with count as opened before its first turn."""
    for province, entry in scenario.invasions.items():
        sides = entry.invader, entry.defender
        _open(campaign, province, sides, 0, scenario.rules.invasion, entry.battles)


def _open(
    campaign: Campaign,
    key: str,
    sides: tuple[str, str],
    turn: int,
    ladder: Rules,
    battles: Iterable[BattleEntry] = (),
) -> None:
    province = campaign.provinces.get(key=key)
    invader, defender = (campaign.sides.get(key=side) for side in sides)
    invasion = Invasion(
        invader=invader,
        defender=defender,
        province=key,
        place=province.name,
        terrain=province.terrain,
        opened_turn=turn,
    )
    begin(campaign, invasion, HouseRules(ladder=ladder), battles)


def _unapplied(turn: Turn) -> QuerySet[Invasion]:
    return Invasion.objects.filter(campaign=turn.campaign_id, is_applied=False)


def statuses(turn: Turn) -> dict[str, Status]:
    return {invasion.province: invasion.ladder.status for invasion in _unapplied(turn)}


def refuges(turn: Turn) -> dict[str, dict[str, str]]:
    """What the sides have named, by province and then by side."""
    return {invasion.province: invasion.refuges for invasion in _unapplied(turn)}
