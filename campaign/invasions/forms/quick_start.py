from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.invasions.forms.acts import place_field, terrain_field
from campaign.rules.invasion import Role
from campaign.ui.widgets import Segmented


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
        help_text=_("Anyone with the link sees the results and the players' names."),
    )

    def clean(self) -> None:
        invader, defender = (self.cleaned_data.get(role.value, "") for role in Role)
        if invader and invader.casefold() == defender.casefold():
            self.add_error("defender", gettext("Give the two sides different names."))
