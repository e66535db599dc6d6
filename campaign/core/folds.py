"""A long form's fields in folds, as `core/_folds.html` shows them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.forms import BaseForm, BoundField


@dataclass(frozen=True)
class Fold:
    """With no title, its fields are always in sight."""

    title: str
    fields: list[BoundField]
    is_open: bool
    # How many of its settings are at other than their defaults.
    changed: int


def folds_of(
    form: BaseForm,
    groups: Iterable[tuple[str, list[BoundField]]],
    is_changed: Callable[[str], bool],
) -> list[Fold]:
    """A fold is shut only while it hides no error and nothing typed."""
    typed = form.changed_data if form.is_bound else ()

    def must_show(name: str) -> bool:
        # An error of the whole form may be about any field.
        is_faulty = name in form.errors or bool(form.non_field_errors())
        return is_faulty or name in typed

    return [
        Fold(
            title,
            fields,
            is_open=any(must_show(field.name) for field in fields),
            changed=sum(is_changed(field.name) for field in fields),
        )
        for title, fields in groups
        if fields
    ]
