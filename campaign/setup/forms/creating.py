from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import offer
from campaign.core.rulesets import RULESETS
from campaign.history import archive
from campaign.invasions.forms.acts import place_field, terrain_field
from campaign.rules.invasion import Role
from campaign.setup.forms.base import Upload
from campaign.setup.plans import PLANS
from campaign.ui.widgets import Segmented


class NewCampaignForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=120)
    ruleset = forms.ChoiceField(label=_("Rule system"), widget=forms.RadioSelect)

    def __init__(self, **kwargs: Any) -> None:
        self.rulesets = [RULESETS[key] for key in PLANS if key in RULESETS]
        initial = {"name": gettext("The War of the Marches"), "ruleset": self.rulesets[0].key}
        super().__init__(initial=initial, **kwargs)
        offer(self.fields["ruleset"], [(ruleset.key, ruleset.label) for ruleset in self.rulesets])


class CampaignFileForm(forms.Form):
    file = Upload(archive.MOST_BYTES, "", label=_("File"))


class QuickInvasionForm(forms.Form):
    invader = forms.CharField(label=_("Who invades"), max_length=80)
    defender = forms.CharField(label=_("Who defends"), max_length=80)
    place = place_field()
    terrain = terrain_field()
    plays = forms.ChoiceField(
        label=_("Your own part"),
        required=False,
        initial="",
        choices=[
            ("", _("I only judge")),
            (Role.INVADER.value, _("I invade")),
            (Role.DEFENDER.value, _("I defend")),
        ],
        widget=Segmented,
        help_text=_("You are the master in any case."),
    )
    is_public = forms.BooleanField(
        label=_("Make the tracker public"),
        required=False,
        help_text=_("Anyone with the link sees the road, the results and the players' names."),
    )

    def clean(self) -> None:
        invader, defender = (self.cleaned_data.get(role.value, "") for role in Role)
        if invader and invader.casefold() == defender.casefold():
            self.add_error("defender", gettext("Give the two sides different names."))
