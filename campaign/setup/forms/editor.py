"""The editor's forms: one province's own, and one for each tool."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

from campaign.core.forms import offer
from campaign.core.models import Campaign, Side
from campaign.map.models import Province
from campaign.setup.actions import armies, provinces
from campaign.setup.actions.editing import Edit
from campaign.setup.plans import ARMIES, has_step
from campaign.setup.stamps import PROVINCE_FIELDS


class ProvinceForm(forms.ModelForm[Province]):
    class Meta:
        model = Province
        fields = PROVINCE_FIELDS

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.campaign = campaign
        owner: Any = self.fields["owner"]
        owner.queryset, owner.empty_label = campaign.sides.all(), gettext("Nobody")
        if not has_step(campaign, ARMIES):
            del self.fields["income"], self.fields["invasion"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" in self.changed_data and self.campaign.provinces.filter(name=name).exists():
            raise ValidationError(gettext("Another one has this name."))
        return name


class Tap(forms.Form):
    """A tool used on the map. `redraws` tells whether it changes more than owners and armies."""

    redraws = True
    key = forms.CharField()

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.campaign = campaign

    def apply(self, edit: Edit) -> str:
        """Gives the key of the province to show afterwards."""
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


class IncomeTap(Tap):
    redraws = False
    income = forms.IntegerField(label=gettext_lazy("Income"), min_value=0, max_value=1_000_000)


class MarkTap(Tap):
    mark = forms.ChoiceField(choices=[(name, name) for name in ("fort", "capital", "invasion")])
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


class ArmyTap(Tap):
    redraws = False
    army = forms.CharField(required=False)

    def act(self, edit: Edit, key: str, **values: Any) -> None:
        if values["army"]:
            armies.copy(edit, values["army"], key)
        else:
            armies.clear(edit, key)


TAPS: dict[str, type[Tap]] = {
    "owner": OwnerTap,
    "terrain": TerrainTap,
    "income": IncomeTap,
    "mark": MarkTap,
    "border": BorderTap,
    "move": MoveTap,
    "place": PlaceTap,
    "remove": RemoveTap,
    "army": ArmyTap,
}
