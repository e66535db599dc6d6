from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import models
from django.utils.translation import gettext

from campaign.core.forms import SeenForm, fingerprint, reason_field, stale_text
from campaign.core.models import CampaignRow


def fingerprint_of(rows: list[models.Model]) -> str:
    """A value that changes with anything that a form could overwrite in these rows."""
    values = [
        [
            sorted(related.pk for related in value) if field.many_to_many else value
            for field in (*row._meta.concrete_fields, *row._meta.many_to_many)
            if field.editable
            for value in [field.value_from_object(row)]
        ]
        for row in rows
    ]
    return fingerprint(values)


class OneCampaignForm(forms.ModelForm[Any]):
    """A master of two campaigns cannot tie a row of one to a row of the other."""

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean() or {}
        if len(set(campaigns_of(cleaned.values()))) > 1:
            raise ValidationError(gettext("These choices belong to different campaigns."))
        return cleaned


def campaigns_of(chosen: Iterable[Any]) -> Iterator[int]:
    for value in chosen:
        for row in value if isinstance(value, models.QuerySet) else [value]:
            # An inline's parent has no campaign yet if its own form is at fault.
            with suppress(ObjectDoesNotExist):
                if isinstance(row, CampaignRow):
                    yield row.owning_campaign().pk


class CurrentForm(SeenForm, forms.ModelForm[Any]):
    """Refuses to overwrite what has changed since the page was opened."""

    # The admin sets this to the fingerprint of the row, and of its inlines, as they are now.
    current = ""
    # And this to why the save was refused, when it shows the same post again.
    refusal = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = self.current

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("seen", "") != self.current:
            raise ValidationError(stale_text())
        if self.refusal:
            raise ValidationError(self.refusal)
        return super().clean()


class LoggedForm(CurrentForm, OneCampaignForm):
    """Asks for the reason that goes into the log."""

    edit_reason = reason_field()
