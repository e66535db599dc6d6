"""The shape of what the sheet's forms post. Whether it is legal is for the engine to say."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.forms import LineField
from campaign.core.refusals import Refusal
from campaign.rules import provinces as rules
from campaign.rules.schema import MAX_NUMBER

SCOUTS = "scouts:"
LONGEST_NAME = 40


class Keys(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return True


class SheetForm(forms.Form):
    turn = forms.CharField(required=False)

    def read(self) -> dict[str, Any]:
        """The cleaned data, or a Refusal to show beside the form, which stays as it was typed."""
        if not self.is_valid():
            faults = (f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items())
            raise Refusal(" ".join(faults))
        return self.cleaned_data


class ArmyForm(SheetForm):
    """`troops` is the fingerprint of the army that the player read."""

    troops = forms.CharField(required=False)


class OrderForm(ArmyForm):
    """`order` is a button's value, such as `hold:` or `attack:KEY`."""

    order = forms.RegexField(
        rf"^({'|'.join(rules.OrderKind)}):",
        label=_("Order"),
        error_messages={"invalid": _("There is no such order.")},
    )
    revision = forms.CharField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for name in data:
            if name.startswith(SCOUTS):
                self.fields[name] = forms.IntegerField(label=_("Scouts"), required=False)

    def read_order(self) -> rules.Order:
        data = self.read()
        kind, target = data["order"].split(":", 1)
        if kind == rules.OrderKind.HOLD:
            return rules.HOLD
        sent = {k.removeprefix(SCOUTS): n for k, n in data.items() if k.startswith(SCOUTS) and n}
        scouts = sent if kind == rules.OrderKind.SCOUT else {}
        return rules.Order(rules.OrderKind(kind), target or None, scouts)


class RecruitForm(SheetForm):
    at = forms.CharField(label=_("Fort"))
    unit = forms.CharField(label=_("Unit type"))
    figures = forms.IntegerField(label=_("Figures"), max_value=rules.MOST_FIGURES)
    army = forms.CharField(required=False)
    join = forms.BooleanField(required=False)


class PurchaseForm(SheetForm):
    at = forms.CharField(label=_("Fort"))
    points = forms.IntegerField(label=pgettext_lazy("of an army", "Points"), max_value=MAX_NUMBER)
    army = forms.CharField(required=False)


class TransferForm(ArmyForm):
    points = forms.IntegerField(label=pgettext_lazy("of an army", "Points"), max_value=MAX_NUMBER)
    army = forms.CharField(required=False)
    drop = Keys(required=False)


class MergeForm(ArmyForm):
    regiments = Keys(label=_("Regiments"), error_messages={"required": _("Choose at least one.")})
    drop = Keys(required=False)


class RegroupForm(MergeForm):
    army = forms.CharField(required=False)


class SplitForm(ArmyForm):
    regiment = forms.CharField(label=_("Regiment"))
    figures = forms.IntegerField(label=_("Figures"), min_value=1)
    army = forms.CharField(required=False)
    drop = Keys(required=False)


class GiftForm(SheetForm):
    to = forms.CharField(label=pgettext_lazy("addressees", "To"))
    coins = forms.IntegerField(label=_("Coins"), min_value=1, max_value=MAX_NUMBER, required=False)
    province = forms.CharField(required=False)
    drop = Keys(required=False)


class UndoForm(SheetForm):
    revision = forms.CharField(required=False)
    drop = Keys(required=False)


class NameForm(SheetForm):
    name = forms.CharField(label=_("Army's name"), max_length=LONGEST_NAME, required=False)
    was = forms.CharField(required=False, strip=False)


class HeroForm(SheetForm):
    regiment = forms.CharField(label=_("Regiment"))
    name = LineField(label=_("Hero's name"), max_length=LONGEST_NAME, required=False)
    was = forms.CharField(required=False, strip=False)


class ReadyForm(SheetForm):
    ready = forms.BooleanField(required=False)
    for_side = forms.BooleanField(required=False)
