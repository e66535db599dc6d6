from datetime import date
from typing import Any

from django import forms
from django.utils import translation
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.zones import zone_choices
from campaign.core.folds import Fold, folds_of
from campaign.core.forms import offer
from campaign.core.models import Campaign
from campaign.core.models.campaign import DAY, LONGEST_PHASE_DAYS
from campaign.core.rulesets import ruleset_of
from campaign.core.setting_groups import GENERAL_FIELDS, SCHEDULE_FIELDS, is_usual
from campaign.setup.timetable import whole_units
from campaign.setup.wizards import has_turns, wizard_of
from campaign.ui.widgets import DateInput

LONGEST_HOLIDAY = 366
MOST_HOLIDAYS = 50
_FIELDS_OF = {
    Campaign.Schedule.WEEKLY: ("orders_weekday", "orders_time", "battles_weekday", "battles_time"),
    Campaign.Schedule.INTERVAL: ("orders_minutes", "battles_minutes"),
}
OF_TURNS = ("resolve_when_ready", "own_ready", "overdue", "neutrals", "accept_proposals")
OF_COINS = ("friendly_coins", "paid_friendlies")


def left_out_of(campaign: Campaign) -> set[str]:
    """The settings that its rule system has no use for."""
    unused = set() if has_turns(campaign) else set(OF_TURNS)
    unused.update(wizard_of(campaign).idle_settings)
    return unused if ruleset_of(campaign).has_coins else unused | set(OF_COINS)


class _Span(forms.MultiWidget):
    template_name = "setup/_span.html"

    def decompress(self, value: int | None) -> list[int]:
        return list(whole_units(value or 1))


class SpanField(forms.MultiValueField):
    """Minutes, typed as a number of minutes, hours or days."""

    def __init__(self, **kwargs: Any) -> None:
        units = [(1, _("minutes")), (60, _("hours")), (DAY, _("days"))]
        fields = [
            forms.IntegerField(min_value=1),
            forms.TypedChoiceField(choices=units, coerce=int),
        ]
        amount = forms.NumberInput({"min": 1, "aria-label": kwargs["label"]})
        widget = _Span([amount, forms.Select({"aria-label": _("Unit of time")}, units)])
        super().__init__(fields, widget=widget, **kwargs)

    def compress(self, data_list: list[int]) -> int:
        return data_list[0] * data_list[1]

    def validate(self, value: int) -> None:
        if value > LONGEST_PHASE_DAYS * DAY:
            text = gettext("A phase can last up to %(days)s days.")
            raise forms.ValidationError(text % {"days": LONGEST_PHASE_DAYS})


class _Clock(forms.TimeInput):
    input_type = "time"


class _CampaignForm(forms.ModelForm[Campaign]):
    """Edits a copy of the campaign, so that refused values never show elsewhere on the page."""

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(instance=Campaign.objects.get(pk=campaign.pk), **kwargs)


class ScheduleForm(_CampaignForm):
    time_zone = forms.ChoiceField(label=_("The club's time zone"))
    orders_minutes = SpanField(label=_("Time for orders"))
    battles_minutes = SpanField(label=_("Time for battles"))

    class Meta:
        model = Campaign
        fields = SCHEDULE_FIELDS
        labels = {
            "orders_weekday": _("Orders close"),
            "orders_time": pgettext_lazy("of a deadline", "Time"),
            "battles_weekday": _("Battle reports are due"),
            "battles_time": pgettext_lazy("of a deadline", "Time"),
        }
        widgets = {
            "schedule": forms.RadioSelect,
            "orders_time": _Clock(format="%H:%M"),
            "battles_time": _Clock(format="%H:%M"),
        }

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(campaign, **kwargs)
        zone = self.fields["time_zone"]
        offer(zone, zone_choices(translation.get_language(), campaign.time_zone))
        if not has_turns(campaign):
            self.fields = {"time_zone": zone}

    def clean(self) -> None:
        """The fields of a schedule that was not chosen are hidden, so a fault there is dropped."""
        for schedule, names in _FIELDS_OF.items():
            for name in names:
                if schedule != self.cleaned_data.get("schedule") and name in self.errors:
                    del self.errors[name]
                    self.cleaned_data[name] = self.initial[name]


class HolidayForm(forms.Form):
    first_day = forms.DateField(label=_("From"), widget=DateInput, required=False)
    last_day = forms.DateField(label=_("Until"), widget=DateInput, required=False)

    def clean(self) -> None:
        if days := self.days():
            if days[0] > days[1]:
                self.add_error("last_day", gettext("The last day comes before the first."))
            elif (days[1] - days[0]).days >= LONGEST_HOLIDAY:
                self.add_error("last_day", gettext("A holiday can last up to a year."))

    def days(self) -> tuple[date, date] | None:
        """One date alone is a holiday of one day."""
        first, last = (self.cleaned_data.get(name) for name in ("first_day", "last_day"))
        given = [day for day in (first, last) if day]
        return (given[0], given[-1]) if given else None


HolidayForms = forms.formset_factory(HolidayForm, max_num=MOST_HOLIDAYS, validate_max=True)


class GeneralForm(_CampaignForm):
    template_name = "core/_folds.html"
    FOLDED = (
        (_("Orders"), ("resolve_when_ready", "own_ready")),
        (
            _("Battles and their reports"),
            (
                "approve_reports",
                "accept_proposals",
                "overdue",
                "rulings_wait_days",
                "neutrals",
                "answer_hours",
            ),
        ),
        (_("Friendlies"), ("has_friendlies", *OF_COINS)),
        (_("Letters and mail"), ("relay_at_once", "letters_wait_hours", "sends_mail")),
        (
            _("Who may play"),
            (
                "masters_may_play",
                "takes_applications",
                "admits_unanswered",
                "desk_wait_days",
            ),
        ),
        (_("When people are away"), ("bench_after_days", "idle_turns", "masters_away_days")),
    )

    class Meta:
        model = Campaign
        fields = GENERAL_FIELDS
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(campaign, prefix="campaign", **kwargs)
        for name in left_out_of(campaign):
            del self.fields[name]

    def folds(self) -> list[Fold]:
        folded = {name for _title, names in self.FOLDED for name in names}
        groups = [("", [field for field in self if field.name not in folded])]
        for title, names in self.FOLDED:
            groups.append((str(title), [self[name] for name in names if name in self.fields]))
        return folds_of(self, groups, lambda name: not is_usual(name, self.initial[name]))
