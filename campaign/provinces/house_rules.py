from collections.abc import Mapping
from typing import Any

from campaign.core.models import Campaign
from campaign.core.registry import Panel
from campaign.core.rulesets import RulesForm


def rules_form(campaign: Campaign, data: Mapping[str, Any] | None) -> RulesForm:
    raise NotImplementedError


def rulebook(campaign: Campaign) -> Panel:
    raise NotImplementedError
