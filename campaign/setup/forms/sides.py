from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import LineField, ReasonForm, offer
from campaign.core.models import Campaign, Membership, Side
from campaign.setup.forms.base import RowForm, all_valid, require_distinct
from campaign.setup.wizards import wizard_of


class SideForm(RowForm):
    class Meta:
        model = Side
        fields = ["name", "colour", "emblem", "is_automated"]
        widgets = {"colour": forms.ColorInput, "emblem": forms.RadioSelect}
        help_texts = {"is_automated": ""}


def side_forms(master: Membership, **data: Any) -> list[SideForm]:
    sides = master.campaign.sides.all()
    rows = [SideForm(instance=side, prefix=f"side-{side.key}", **data) for side in sides]
    if all_valid(*rows):
        require_distinct(rows)
    return rows


class OwnSideForm(forms.Form):
    side = forms.ChoiceField(
        label=_("Your own part"),
        required=False,
        help_text=_("If you play, everyone is told so, and your own pages stay under the fog."),
    )

    def __init__(self, master: Membership, **kwargs: Any) -> None:
        super().__init__(initial={"side": master.side.key if master.side else ""}, **kwargs)
        plays = gettext("I play for %(side)s")
        sides = ((side.key, plays % {"side": side}) for side in master.campaign.sides.all())
        offer(self.fields["side"], [("", gettext("I only referee")), *sides])


class LateSideForm(ReasonForm):
    name = LineField(label=_("The side's name"), max_length=80)
    race = forms.ChoiceField(label=_("Race"))
    capital = forms.ChoiceField(
        label=_("Capital"),
        required=False,
        help_text=_("It may lie in another side's land, where no troops stand."),
    )
    provinces = forms.IntegerField(
        label=_("Provinces"),
        min_value=1,
        max_value=100,
        initial=3,
        help_text=_("The capital and those around it. The side gets fewer if there is no room."),
    )
    field_order = ["name", "race", "capital", "provinces", "reason"]

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if races := wizard_of(campaign).races(campaign):
            offer(self.fields["race"], races)
        else:
            del self.fields["race"]
        if places := campaign.provinces.order_by("name", "pk").values_list("key", "name"):
            farthest = gettext("The free land farthest from every side")
            offer(self.fields["capital"], [("", farthest), *places])
        else:
            del self.fields["capital"], self.fields["provinces"]
