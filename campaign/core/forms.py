from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.ui.widgets import DateTimeInput


class LineField(forms.CharField):
    """Text on one line, as names and places must be for mail headers and calendars."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class MomentField(forms.DateTimeField):
    widget = DateTimeInput

    def validate(self, value: Any) -> None:
        super().validate(value)
        # Python cannot move a time at either end of its calendar into another zone.
        if value and not 2000 <= value.year < 3000:
            raise forms.ValidationError(_("Check the year."))


def reason_field(required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=_("Reason"),
        max_length=500,
        required=required,
        help_text=_("Goes into the campaign's log."),
    )


class ReasonForm(forms.Form):
    """A master's act is logged with why he did it."""

    reason = reason_field()


class DeadlineForm(ReasonForm):
    until = MomentField(label=_("New deadline"))
    field_order = ["until", "reason"]
