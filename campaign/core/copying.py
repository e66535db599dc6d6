from typing import Any, TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def copy_rows(rows: QuerySet[Row], **changes: Any) -> dict[int, Row]:
    """Save a changed copy of each row. Gives the copies by the ids of their originals.

    A change that is a function is given the original, and returns the value.
    """
    kept = [field.attname for field in rows.model._meta.concrete_fields if not field.primary_key]
    copies = {}
    for row in rows:
        copies[row.pk] = copy = rows.model(**{name: getattr(row, name) for name in kept})
        for name, value in changes.items():
            setattr(copy, name, value(row) if callable(value) else value)
    rows.model._default_manager.bulk_create(copies.values())
    return copies
