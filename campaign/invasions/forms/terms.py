"""The house rules of one invasion, which a master may change while it is under way."""

from typing import Any

from campaign.core.forms import ReasonForm
from campaign.core.house_rules import field_of
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.models import PACE, Invasion
from campaign.rules.house_rules import declared, values_of


class TermsForm(ReasonForm):
    def __init__(self, invasion: Invasion, **kwargs: Any) -> None:
        terms = {name: getattr(invasion, name) for name in PACE} | values_of(invasion.ladder.rules)
        del terms["garrisons"]  # the sides agree on those
        super().__init__(initial=terms, **kwargs)
        for name, value in terms.items():
            self.fields[name] = field_of(declared(HouseRules)[name], value)
        self.order_fields(terms)
