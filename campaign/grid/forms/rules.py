from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.core.rulesets import RulesForm
from campaign.ui.widgets import Stepper


class GridRulesForm(RulesForm):
    max_hits = forms.IntegerField(
        label=_("A soldier's hits"),
        help_text=_("How many an unhurt soldier has. Rest heals up to this."),
        min_value=1,
        max_value=100,
        widget=Stepper,
    )
    wins_per_rank = forms.IntegerField(
        label=_("Victories for a rank"),
        help_text=_("How many battles an officer must win to be promoted."),
        min_value=1,
        max_value=100,
        widget=Stepper,
    )
    forts_to_win = forms.IntegerField(
        label=_("Fortifications to win"),
        help_text=_("A side that holds this many wins. Leave it empty for no such goal."),
        min_value=1,
        max_value=1000,
        required=False,
    )
    last_turn = forms.IntegerField(
        label=_("The last turn"),
        help_text=_("After it the most fortifications win. Leave it empty to play on."),
        min_value=1,
        max_value=1000,
        required=False,
    )

    def rules(self) -> dict[str, Any]:
        return dict(self.cleaned_data)
