"""An invasion campaign's house rules on the site: their form, and their own fields and words."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaign.core.house_rules import HouseRulesForm, field_of, field_of_kind, in_words
from campaign.core.models import Campaign
from campaign.invasions import wording
from campaign.invasions.position import HouseRules, LastDay, house_rules
from campaign.rules.house_rules import Kind, declared
from campaign.rules.invasion import LINE
from campaign.rules.invasion.house_rules import GARRISONS, GarrisonStages
from campaign.ui.widgets import DateInput


class InvasionRulesForm(HouseRulesForm[HouseRules]):
    template_name = "invasions/_rules_form.html"

    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(house_rules(campaign), data)
        self.running = campaign.invasions.running()

    def clean_ends_on(self) -> date | None:
        day: date | None = self.cleaned_data["ends_on"]
        if day and day < timezone.localdate() and day != self.current.ends_on:
            raise forms.ValidationError(_("That day has passed."))
        return day


class GarrisonsField(forms.TypedMultipleChoiceField):
    def validate(self, value: Any) -> None:
        if not len(set(value)) == len(value) == GARRISONS:
            raise forms.ValidationError(_("Choose exactly three stages."))
        super().validate(value)


def garrisons_field() -> forms.Field:
    return field_of(declared(HouseRules)["garrisons"])


@field_of_kind.register
def _garrisons_field(kind: GarrisonStages, default: Any, value: Any) -> forms.Field:
    return GarrisonsField(
        coerce=int,
        choices=lambda: [(stage, wording.stage_text(stage)) for stage in LINE[:-1]],
        widget=forms.CheckboxSelectMultiple,
    )


@in_words.register
def _garrisons_in_words(kind: GarrisonStages, stages: tuple[int, ...]) -> str:
    return wording.stages_text(stages)


@field_of_kind.register
def _last_day_field(kind: LastDay, default: Any, value: Any) -> forms.Field:
    latest = MaxValueValidator(date(2999, 12, 31))
    return forms.DateField(required=False, widget=DateInput, validators=[latest])


@in_words.register
def _last_day_in_words(kind: LastDay, day: date | None) -> str:
    return in_words(Kind(), day and date_format(day))
