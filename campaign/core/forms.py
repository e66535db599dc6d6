from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self, TypeVar

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.fields import LineField as LineField
from campaign.core.locking import locked
from campaign.core.models import CampaignRow
from campaign.core.refusals import Refusal
from campaign.ui.widgets import DateTimeInput

Row = TypeVar("Row", bound=CampaignRow)

LONGEST_REASON = 500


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


def stale_text() -> str:
    return gettext(
        "This has changed since you opened the page, so nothing was saved. "
        "Open it again to see how it stands now."
    )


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
    """Names what its sender had before him, so that a stale form can be refused.

    Either its action compares `seen` with a revision, or the form is told what to `watch`.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    _watched: tuple[Any, Callable[[Any], object]] | None = None

    def watch(self, row: Row, read: Callable[[Row], object]) -> Self:
        """Make `seen` stand for what `read` gives of the row: all that the form could overwrite."""
        self._watched = row, read
        self.initial["seen"] = fingerprint(read(row))
        return self

    @contextmanager
    def as_seen(self) -> Iterator[None]:
        """Refuse if what is watched has changed, and hold the lock so that it cannot until the end.

        This uses `seen` up, so the cleaned data that is left can go to an action.
        """
        if self._watched is None:
            yield
            return
        row, read = self._watched
        seen = self.cleaned_data.pop("seen", "")
        with locked(row.owning_campaign().pk):
            fresh = type(row)._default_manager.filter(pk=row.pk).first()
            if fresh is None or fingerprint(read(fresh)) != seen:
                raise Refusal(stale_text())
            yield

    def has_been_warned(self) -> None:
        """Renew `seen` after a refusal has shown things as they are, so a second try may pass."""
        data: Any = copy(self.data)
        data["seen"] = self.initial["seen"]
        self.data = data


class ReasonForm(forms.Form):
    """A master's act is logged with why he did it."""

    reason = reason_field()


class SeenReasonForm(SeenForm, ReasonForm):
    pass


class DeadlineForm(SeenReasonForm):
    until = MomentField(label=_("New deadline"))
    field_order = ["until", "reason"]
