"""The terms that invasions are played on: a campaign's, and one invasion's own."""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core.forms import ReasonForm
from campaign.core.models import Campaign
from campaign.core.rulesets import RulesForm
from campaign.invasions import wording
from campaign.invasions.models import Invasion
from campaign.invasions.position import HouseRules, house_rules
from campaign.rules import codec
from campaign.rules.invasion import LINE, Rules
from campaign.rules.invasion.state import GARRISONS
from campaign.ui.widgets import DateInput, Stepper

PACE = ("choice_hours", "battle_days", "team_size")
LADDER_TERMS = ("max_repeats", "garrison_holds", "capital_fortress")


def _term(name: str) -> forms.Field:
    """The field for one of an invasion's own terms, with the model's words and bounds."""
    term: Any = Invasion._meta.get_field(name)
    limits = (validator.limit_value for validator in term.validators)
    field: forms.Field = term.formfield(
        **dict(zip(("min_value", "max_value"), limits, strict=False))
    )
    return field


def _repeat_cap() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Most repeats of one map"),
        required=False,
        min_value=0,
        max_value=99,
        help_text=_("One more, and the invasion is abandoned. Leave it empty for no cap."),
    )


def _garrison_holds() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Times a garrison must hold"),
        min_value=1,
        max_value=9,
        widget=Stepper,
        help_text=_("Once it has held so often, the invasion resumes."),
    )


def _capital_fortress() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("The capital is a fortress"),
        required=False,
        help_text=_("An assault on it then has 90 minutes, not 120."),
    )


class GarrisonsField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Garrisons"),
            coerce=int,
            choices=lambda: [(stage, wording.stage_text(stage)) for stage in LINE[:-1]],
            widget=forms.CheckboxSelectMultiple,
            help_text=_(
                "Three stages. If the siege of the capital is lifted, the defender must take "
                "the invader's garrisons there, starting nearest the capital."
            ),
        )

    def validate(self, value: Any) -> None:
        if not len(set(value)) == len(value) == GARRISONS:
            raise ValidationError(gettext("Choose exactly three stages."))
        super().validate(value)


class HouseRulesForm(RulesForm):
    template_name = "invasions/_rules_form.html"

    ends_on = forms.DateField(
        label=_("Last day"),
        required=False,
        widget=DateInput,
        validators=[MaxValueValidator(date(2999, 12, 31))],
        help_text=_("The side that then leads the standings wins. With none, a master ends it."),
    )
    choice_hours = _term("choice_hours")
    battle_days = _term("battle_days")
    team_size = _term("team_size")
    max_repeats = _repeat_cap()
    garrisons = GarrisonsField()
    garrison_holds = _garrison_holds()
    capital_fortress = _capital_fortress()
    is_public = _term("is_public")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        stored = codec.dump(house_rules(campaign))
        super().__init__(data, initial=stored | stored["ladder"])
        self.running = campaign.invasions.running()

    def clean_ends_on(self) -> date | None:
        day: date | None = self.cleaned_data["ends_on"]
        if day and day < timezone.localdate() and str(day) != self.initial["ends_on"]:
            raise ValidationError(gettext("That day has passed."))
        return day

    def rules(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        ladder = Rules(**{name: given.pop(name) for name in Rules.__dataclass_fields__})
        stored: dict[str, Any] = codec.dump(HouseRules(ladder=ladder, **given))
        return stored


class TermsForm(ReasonForm):
    choice_hours = _term("choice_hours")
    battle_days = _term("battle_days")
    team_size = _term("team_size")
    max_repeats = _repeat_cap()
    garrison_holds = _garrison_holds()
    capital_fortress = _capital_fortress()
    field_order = [*PACE, *LADDER_TERMS, "reason"]

    def __init__(self, invasion: Invasion, **kwargs: Any) -> None:
        initial = {name: getattr(invasion, name) for name in PACE}
        initial |= {name: getattr(invasion.ladder.rules, name) for name in LADDER_TERMS}
        super().__init__(initial=initial, **kwargs)
