from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.models import Campaign
from campaign.readers.text import fold


class DeleteForm(forms.Form):
    name = forms.CharField(label=_("To delete it, type the campaign's name"))

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.campaign = campaign

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.campaign.name):
            raise forms.ValidationError(gettext("That is not this campaign's name."))
