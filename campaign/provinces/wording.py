from collections.abc import Sequence

from campaign.core.models import Campaign
from campaign.core.rulesets import Line
from campaign.rules.events import Event


def describe(campaign: Campaign, audience: str, events: Sequence[Event]) -> list[Line]:
    return [Line(text=event.kind, icon="info", rule=event.rule, rule_text="") for event in events]
