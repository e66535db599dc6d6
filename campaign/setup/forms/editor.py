"""The editor's forms: one province's own, and one for each tool."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from campaign.core.forms import offer
from campaign.core.models import Campaign, Side
from campaign.map.models import Province
from campaign.setup.actions import provinces
from campaign.setup.actions.editing import Edit
from campaign.setup.wizards import map_wizard_of

MARKS = ("fort", "capital")


class ProvinceForm(forms.ModelForm[Province]):
    class Meta:
        model = Province
        fields = ["name", "owner"]
        widgets = {"note": forms.Textarea({"rows": 2})}

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        owner: Any = self.fields["owner"]
        owner.queryset, owner.empty_label = campaign.sides.all(), gettext("Nobody")


def province_form(campaign: Campaign, **kwargs: Any) -> Any:
    """The form with the fields that the campaign's ruleset uses."""
    fields = map_wizard_of(campaign).province_fields
    form: Any = forms.modelform_factory(Province, ProvinceForm, fields)
    return form(campaign, **kwargs)


class Tap(forms.Form):
    """A tool used on the map. `redraws` tells whether it changes more than the overlay."""

    redraws = True
    key = forms.CharField()

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.campaign = campaign

    def apply(self, edit: Edit) -> str:
        """Use the tool, and return the key of the province to show afterwards."""
        self.act(edit, **self.cleaned_data)
        return str(self.cleaned_data["key"])

    def act(self, edit: Edit, key: str, **values: Any) -> None:
        provinces.change(edit, key, values)


class OwnerTap(Tap):
    redraws = False
    owner = forms.ModelChoiceField(Side.objects.none(), to_field_name="key", required=False)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(campaign, data)
        offer(self.fields["owner"], campaign.sides.all())


class TerrainTap(Tap):
    terrain = Province._meta.get_field("terrain").formfield()


class MarkTap(Tap):
    mark = forms.ChoiceField(choices=[(name, name) for name in MARKS])
    erase = forms.BooleanField(required=False)

    def act(self, edit: Edit, key: str, **values: Any) -> None:
        provinces.change(edit, key, {values["mark"]: not values["erase"]})


class BorderTap(Tap):
    other = forms.CharField()
    joined = forms.BooleanField(required=False)

    def act(self, edit: Edit, key: str, **values: Any) -> None:
        provinces.set_border(edit, key, values["other"], joined=values["joined"])


class MoveTap(Tap):
    x = forms.FloatField()
    y = forms.FloatField()

    def act(self, edit: Edit, key: str, **values: Any) -> None:
        provinces.move(edit, key, (values["x"], values["y"]))


class PlaceTap(MoveTap):
    key = forms.CharField(required=False)
    join = forms.BooleanField(required=False)

    def apply(self, edit: Edit) -> str:
        values = self.cleaned_data
        return provinces.place(edit, (values["x"], values["y"]), join=values["join"]).key


class RemoveTap(Tap):
    def act(self, edit: Edit, key: str, **values: Any) -> None:
        provinces.remove(edit, key)


TAPS: dict[str, type[Tap]] = {
    "owner": OwnerTap,
    "terrain": TerrainTap,
    "mark": MarkTap,
    "border": BorderTap,
    "move": MoveTap,
    "place": PlaceTap,
    "remove": RemoveTap,
}
