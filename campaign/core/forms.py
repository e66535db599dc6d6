from collections.abc import Iterable
from copy import copy
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from campaign.ui.widgets import DateTimeInput

LONGEST_REASON = 500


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


def offer(field: forms.Field, choices: Iterable[Any]) -> None:
    """Give a field the choices that only its form knows: rows, or pairs of a value and a label."""
    if isinstance(field, forms.ModelChoiceField):
        assert isinstance(choices, QuerySet)
        field.queryset = choices
    else:
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)


def fingerprint(*values: object) -> str:
    """A value for `seen` that changes with these, and gives nothing of them away."""
    return salted_hmac("fingerprint", repr(values), algorithm="sha256").hexdigest()[:32]


def posted_reason(request: HttpRequest) -> str:
    """The reason that came with a plain button, where no form could show a fault in it."""
    return request.POST.get("reason", "").replace("\0", "").strip()[:LONGEST_REASON]


def reason_field(required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        required=required,
        help_text=_("Goes into the campaign's log."),
    )


class SeenForm(forms.Form):
    """Names what its sender had before him, so that an action can refuse a stale form."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def has_been_warned(self) -> None:
        """Renew `seen` after a refusal has shown things as they are, so a second try may pass."""
        data: Any = copy(self.data)
        data["seen"] = self.initial["seen"]
        self.data = data


class ReasonForm(forms.Form):
    """A master's act is logged with why he did it."""

    reason = reason_field()


class DeadlineForm(ReasonForm):
    until = MomentField(label=_("New deadline"))
    field_order = ["until", "reason"]
