from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.ui.widgets import DateTimeInput


class LineField(forms.CharField):
    """Text on one line, as names and places must be for mail headers and calendars."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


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
    until = forms.DateTimeField(label=_("New deadline"), widget=DateTimeInput)
    field_order = ["until", "reason"]
