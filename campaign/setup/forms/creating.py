from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import offer
from campaign.core.rulesets import RULESETS
from campaign.history import archive
from campaign.setup import wizards
from campaign.setup.forms.base import Upload


class NewCampaignForm(forms.Form):
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=120)
    ruleset = forms.ChoiceField(label=_("Rule system"), widget=forms.RadioSelect)

    def __init__(self, **kwargs: Any) -> None:
        self.rulesets = [RULESETS[wizard.key] for wizard in wizards.in_order()]
        initial = {"name": gettext("The War of the Marches"), "ruleset": self.rulesets[0].key}
        super().__init__(initial=initial, **kwargs)
        offer(self.fields["ruleset"], [(ruleset.key, ruleset.label) for ruleset in self.rulesets])


class CampaignFileForm(forms.Form):
    file = Upload(archive.MOST_BYTES, "", label=_("File"))
