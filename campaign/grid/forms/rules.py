"""The house rules, checked against the soldiers on the board."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core.house_rules import HouseRulesForm
from campaign.grid.wording.names import Names
from campaign.rules.grid import Rules, State


class RulesForm(HouseRulesForm[Rules]):
    def __init__(self, state: State, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(state.rules, data)
        self.state = state
        if state.squads:
            field = self.fields["max_hits"]
            warning = _("If you lower it, soldiers who have more lose the surplus.")
            field.help_text = f"{field.help_text} {warning}"

    def clean_max_hits(self) -> int:
        most: int = self.cleaned_data["max_hits"]
        fighting = [
            squad.id
            for battle in self.state.battles
            for squad in self.state.fighters(battle)
            if any(soldier.hits > most for soldier in squad.soldiers)
        ]
        if fighting and most < self.state.rules.max_hits:
            text = _("Soldiers with more hits are in a battle: %(squads)s. Lower it afterwards.")
            raise ValidationError(text % {"squads": Names.within(self.state).several(fighting)})
        return most
