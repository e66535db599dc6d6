from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model
from django.utils.translation import gettext

from campaign.core.forms import SeenForm, reason_field
from campaign.core.house_rules import HouseRulesForm
from campaign.core.models import Membership
from campaign.readers import limits
from campaign.readers.text import fold
from campaign.setup.actions.editing import Edit, change_text


class EditForm(SeenForm):
    """The fingerprint that every page sends, and after the start the reason for a change."""

    reason = reason_field()

    def __init__(self, master: Membership, seen: str = "", **kwargs: Any) -> None:
        super().__init__(initial={"seen": seen}, **kwargs)
        self.master = master
        if master.campaign.is_in_setup:
            del self.fields["reason"]

    def edit(self, *changed: forms.BaseForm) -> Edit:
        changes = "; ".join(change for form in changed for change in _changes(form))
        reason = self.cleaned_data.get("reason", "")
        consent = self.data.get("consent", "")
        return Edit(self.master, reason, self.cleaned_data["seen"], changes, consent)


def _changes(form: Any) -> Iterator[str]:
    if isinstance(form, HouseRulesForm):
        yield from form.changes()
        return
    row = getattr(form, "instance", None)
    about = f"{row}, " if row and form.prefix and "-" in form.prefix else ""
    for name in form.changed_data:
        field, new = form[name], form.cleaned_data.get(name)
        names = dict(getattr(field.field, "choices", ()))
        new = field.field.prepare_value(new) if isinstance(new, Model) else new
        yield about + change_text(field.label, field.initial, new, names)


class RowForm(forms.ModelForm[Any]):
    """One of several rows that are saved together, and so may swap names."""

    def validate_unique(self) -> None:
        """`require_distinct` compares the rows with each other instead."""


def require_distinct(rows: Iterable[forms.BaseForm], taken: Iterable[str] = ()) -> None:
    seen = set(map(fold, taken))
    for row in rows:
        values = getattr(row, "cleaned_data", {})
        if values.get("name") and not values.get("DELETE"):
            if fold(values["name"]) in seen:
                row.add_error("name", gettext("Another one has this name."))
            else:
                seen.add(fold(values["name"]))


class Upload(forms.FileField):
    """A file field that gives bytes. The browser is told the limit, and checks it first."""

    def __init__(self, limit: int, accept: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.limit = limit
        self.widget.attrs.update({"accept": accept, "data-most-bytes": limit})

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.widget.attrs["data-too-large"] = self._too_large()
        return super().get_bound_field(form, field_name)

    def clean(self, data: Any, initial: Any = None) -> bytes:
        file: UploadedFile | None = super().clean(data, initial)
        if file and (file.size or 0) > self.limit:
            raise ValidationError(self._too_large())
        return file.read() if file else b""

    def _too_large(self) -> str:
        megabytes = self.limit // limits.MEGABYTE
        return gettext("The file is larger than %(limit)s MB.") % {"limit": megabytes}


def all_valid(*parts: Any) -> bool:
    """Checks every form or formset, so that each shows its own errors."""
    return forms.all_valid(parts)
