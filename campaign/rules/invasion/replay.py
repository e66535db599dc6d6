"""Play an invasion scenario."""

from collections.abc import Mapping
from typing import Any

from campaign.rules.invasion.ladder import start
from campaign.rules.invasion.scenario import InvasionScenario
from campaign.rules.invasion.state import summary
from campaign.rules.schema import located, parse


def replay(document: Mapping[str, Any]) -> dict[str, Any]:
    scenario = parse(InvasionScenario, document)
    ladder = start(scenario.rules)
    for index, battle in enumerate(scenario.battles):
        with located("battles", index):
            ladder, _ = battle.play(ladder)
    return summary(ladder)
