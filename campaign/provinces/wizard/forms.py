"""The forms that edit unit lists and armies, or import them from a table."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.core.house_rules import field_of
from campaign.core.models import Campaign
from campaign.map.models import Army, Province, Race, Realm, Regiment, Unit
from campaign.map.world import rules_of
from campaign.rules.house_rules import declared
from campaign.rules.schema import MAX_NUMBER
from campaign.setup.forms.base import RowForm, require_distinct
from campaign.ui.widgets import ShortSelect

ROWS_A_PAGE = 100


class TreasuryForm(forms.ModelForm[Realm]):
    class Meta:
        model = Realm
        fields = ["treasury"]

    def __init__(self, realm: Realm, **kwargs: Any) -> None:
        super().__init__(instance=realm, prefix=f"realm-{realm.side.key}", **kwargs)


class RealmForm(TreasuryForm):
    class Meta(TreasuryForm.Meta):
        fields = ["race", "treasury"]

    def __init__(self, campaign: Campaign, realm: Realm, **kwargs: Any) -> None:
        super().__init__(realm, **kwargs)
        race: Any = self.fields["race"]
        race.queryset, race.empty_label = campaign.races.all(), None


class RaceForm(forms.ModelForm[Race]):
    class Meta:
        model = Race
        fields = ["name", "stealth", "scouting", "march", "recovery"]


class Rows(forms.BaseModelFormSet[Any, Any]):
    """A table of rows to edit, to which the page adds blank ones."""

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        own: Any = self.get_queryset()
        form.fields["id"].queryset = own

    def kept(self) -> list[Any]:
        changed = [row for row in self.forms if row.has_changed()]
        return [row for row in changed if row not in self.deleted_forms]

    def removed(self) -> list[Any]:
        return [row for row in self.deleted_forms if row.instance.pk]


class UnitRows(Rows):
    def __init__(self, *, on_other_pages: Iterable[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.on_other_pages = on_other_pages

    def clean(self) -> None:
        require_distinct(self.forms, self.on_other_pages)


def _rows(rows: QuerySet[Any], base: type[Rows], form: Any, can_delete: bool, **kwargs: Any) -> Any:
    model: type[Model] = rows.model
    factory = forms.modelformset_factory(
        model, form, formset=base, extra=1, can_delete=can_delete, can_delete_extra=False
    )
    return factory(queryset=rows, prefix="row", **kwargs)


class UnitForm(RowForm):
    class Meta:
        model = Unit
        fields = ["name", "kind", "cost", "price"]
        help_texts = {"price": ""}


def unit_rows(campaign: Campaign, units: QuerySet[Unit], **kwargs: Any) -> Any:
    return _rows(units, UnitRows, UnitForm, campaign.is_in_setup, **kwargs)


class ProvinceField(forms.ModelChoiceField[Province]):
    def label_from_instance(self, province: Province) -> str:
        owner = province.owner or gettext("Neutrals")
        return f"{province} · {owner}"


class ArmyForm(forms.ModelForm[Army]):
    class Meta:
        model = Army
        fields = ["name", "side", "province", "hidden"]
        field_classes = {"province": ProvinceField}
        help_texts = {"side": "", "hidden": _("It stands in another's land, unseen so far.")}

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fields: Any = self.fields
        fields["side"].queryset = campaign.sides.all()
        fields["side"].empty_label = gettext("Neutrals")
        fields["side"].disabled = bool(self.instance.pk)
        fields["province"].queryset = campaign.provinces.select_related("owner").defer("shape")


class PointsArmyForm(ArmyForm):
    points = forms.IntegerField(
        label=pgettext_lazy("of an army", "Points"), min_value=1, max_value=MAX_NUMBER
    )

    class Meta(ArmyForm.Meta):
        fields = ["name", "side", "province", "points", "hidden"]

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(campaign, **kwargs)
        if not self.instance.pk:
            self.initial["points"] = rules_of(campaign).starting_points


class StartingSizeForm(forms.Form):
    """It asks nothing once the war has started."""

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        house = rules_of(campaign)
        super().__init__(initial={"starting_points": house.starting_points}, **kwargs)
        if campaign.is_in_setup:
            rule = declared(type(house))["starting_points"]
            self.fields[rule.name] = field_of(rule, house.starting_points)


class RegimentForm(forms.ModelForm[Regiment]):
    class Meta:
        model = Regiment
        fields = ["unit", "count", "items"]
        widgets = {"unit": ShortSelect}

    def __init__(self, units: QuerySet[Unit], choices: list[Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        unit: Any = self.fields["unit"]
        unit.queryset = units
        unit.widget.choices = choices


def regiment_rows(campaign: Campaign, regiments: QuerySet[Regiment], **kwargs: Any) -> Any:
    groups: dict[str, list[tuple[int, str]]] = {}
    for unit in campaign.units.select_related("race"):
        race = unit.race.name if unit.race else gettext("Neutrals")
        groups.setdefault(race, []).append((unit.pk, f"{unit.name} · {unit.cost}"))
    shared = {"units": campaign.units.all(), "choices": [("", "—"), *groups.items()]}
    return _rows(regiments, Rows, RegimentForm, True, form_kwargs=shared, **kwargs)
