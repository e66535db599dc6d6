"""The house rules of one invasion, which a master may change while it is under way."""

from typing import Any

from campaign.core.forms import SeenReasonForm
from campaign.core.house_rules import field_of
from campaign.invasions.house_rules import HouseRules
from campaign.invasions.models import PACE, Invasion
from campaign.rules.house_rules import declared, idle, values_of


class TermsForm(SeenReasonForm):
    def __init__(self, invasion: Invasion, **kwargs: Any) -> None:
        terms = _terms_of(invasion)
        super().__init__(initial=dict(terms), **kwargs)
        self.watch(invasion, _terms_of)
        for name, value in terms.items():
            self.fields[name] = field_of(declared(HouseRules)[name], value)
        self.order_fields(terms)


def _terms_of(invasion: Invasion) -> dict[str, Any]:
    terms = {name: getattr(invasion, name) for name in PACE} | values_of(invasion.ladder.rules)
    # The sides agree on the garrisons, and a series cannot change its length half way.
    fixed = {"garrisons", "series", *idle(HouseRules(ladder=invasion.ladder.rules))}
    return {name: value for name, value in terms.items() if name not in fixed}
