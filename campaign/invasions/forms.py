from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.battles.kinds import DataForm
from campaign.battles.models import Battle
from campaign.core.forms import DeadlineForm, ReasonForm, SeenForm, offer, reason_field
from campaign.core.models import Campaign, Side
from campaign.core.rulesets import RulesForm
from campaign.invasions import judging, league, uploads, wording
from campaign.invasions.models import Battlefield, Invasion
from campaign.invasions.position import HouseRules, Report, house_rules
from campaign.map.models import Province
from campaign.map.models.land import TERRAINS
from campaign.rules import codec
from campaign.rules.invasion import LINE, Outcome, Rules, Status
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


def terrain_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Its land"),
        required=False,
        choices=[("", pgettext_lazy("terrain", "Any")), *TERRAINS],
        help_text=_("A map that does not suit it is warned of."),
    )


def place_field() -> forms.CharField:
    return forms.CharField(label=_("The province fought for"), max_length=80)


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


class ReportForm(DataForm):
    outcome = forms.ChoiceField(label=_("How did it end?"), widget=forms.RadioSelect)
    minutes = forms.IntegerField(label=_("Minutes played"), min_value=1, max_value=1440)
    crossings_taken = forms.TypedChoiceField(
        label=_("Did the invader take the crossings and passes?"),
        required=False,
        choices=[(True, _("Yes")), (False, _("No"))],
        coerce=lambda answer: answer == "True",
        empty_value=None,
        widget=forms.RadioSelect,
        help_text=wording.RULES["I2"],
    )
    breach = forms.CharField(
        label=_("A breach of conduct, if you allege one"),
        required=False,
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text=_("A master then rules on the battle."),
    )

    def __init__(self, battle: Battle, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        terms, names = judging.terms_of(battle), judging.names_of(battle)
        choices = [(o.value, wording.outcome_text(terms.ladder, o, names)) for o in Outcome]
        offer(self.fields["outcome"], choices)
        self.fields["minutes"].help_text = gettext(
            "The limit is %(minutes)s minutes. A win claimed past it goes to a master."
        ) % {"minutes": terms.ladder.minutes}
        if not terms.ground.crossings:
            del self.fields["crossings_taken"]

    def clean(self) -> None:
        is_won = self.cleaned_data.get("outcome") == Outcome.INVADER
        if is_won and self.cleaned_data.get("crossings_taken", True) is None:
            self.add_error("crossings_taken", gettext("The invader's win depends on this."))

    def value(self) -> Any:
        given = self.cleaned_data
        report = Report(
            outcome=Outcome(given["outcome"]), minutes=given["minutes"], breach=given["breach"]
        )
        if report.outcome == Outcome.INVADER:
            report = replace(report, crossings_taken=given.get("crossings_taken", True))
        return codec.dump(report)


class AttachmentForm(forms.Form):
    file = forms.FileField(label=_("A screenshot or a replay"), max_length=255)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        file = self.fields["file"]
        file.widget.attrs["accept"] = ",".join(uploads.PICTURE_SUFFIXES + uploads.REPLAY_SUFFIXES)
        limits = gettext(
            "PNG, JPEG or WebP, or a replay (%(replays)s). "
            "Up to %(size)s MB each, %(files)s files a side and %(rate)s uploads an hour."
        )
        file.help_text = limits % uploads.limits()


class BattlefieldForm(forms.ModelForm[Battlefield]):
    upload = forms.FileField(label=_("Picture"), required=False)
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    class Meta:
        model = Battlefield
        fields = ["name", "terrain", "fortress", "crossings", "is_standard"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        upload = self.fields["upload"]
        upload.widget.attrs["accept"] = ",".join(uploads.PICTURE_SUFFIXES)
        limits = gettext("PNG, JPEG or WebP, up to %(size)s MB and %(rate)s uploads an hour.")
        upload.help_text = limits % uploads.limits()
        if not self.instance.picture:
            del self.fields["remove_picture"]


class MapForm(SeenForm):
    battlefield = forms.ModelChoiceField(
        Battlefield.objects.none(),
        to_field_name="key",
        error_messages={
            "required": _("Choose one of the maps."),
            "invalid_choice": _("That map is not in the campaign's list."),
        },
    )

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer(self.fields["battlefield"], campaign.battlefields.all())


class GarrisonsForm(forms.Form):
    garrisons = GarrisonsField()


class SettleGarrisonsForm(GarrisonsForm):
    reason = reason_field()


class UndoForm(SeenForm, ReasonForm):
    pass


class ExtendForm(SeenForm, DeadlineForm):
    pass


class EndForm(ReasonForm):
    status = forms.ChoiceField(
        label=_("How does it end?"),
        choices=[(s.value, words) for s, words in wording.STATUSES.items() if s != Status.RUNNING],
        initial=Status.ABANDONED.value,
        widget=forms.RadioSelect,
    )
    field_order = ["status", "reason"]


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


def _province_field(label: str, provinces: Iterable[Province]) -> forms.ChoiceField:
    choices = [(province.key, f"{province} ({province.owner})") for province in provinces]
    return forms.ChoiceField(label=label, choices=[("", "—"), *choices])


class OpeningForm(forms.Form):
    """On a map the province says who defends; with none the master names the place."""

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.is_on_a_map = campaign.provinces.exists()
        self.fields["invader"] = self._side_field(campaign, gettext("Who invades"))
        if self.is_on_a_map:
            provinces = league.open_provinces(campaign)
            self.fields["province"] = _province_field(gettext("The province fought for"), provinces)
        else:
            self.fields["defender"] = self._side_field(campaign, gettext("Who defends"))
            self.fields |= {"place": place_field(), "terrain": terrain_field()}
        self.fields["reason"] = reason_field(required=False)

    @staticmethod
    def _side_field(campaign: Campaign, label: str) -> "forms.ModelChoiceField[Side]":
        return forms.ModelChoiceField(campaign.sides.all(), to_field_name="key", label=label)


class ProvinceForm(forms.Form):
    """The action says why a province will not do."""

    province = forms.CharField(max_length=100, required=False)
