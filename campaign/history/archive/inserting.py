"""Inserting the rows of an export that has passed inspection. Call it in a transaction."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import models

from campaign.core.fields import new_secret
from campaign.core.models import Campaign
from campaign.history.archive.cells import value_of
from campaign.history.archive.format import Row
from campaign.history.archive.reading import Archive
from campaign.history.archive.tables import Field, Table, is_filled_last, name_of, tables

# Each of these rows may hold a whole position.
_LARGE = ("core.step", "core.view", "core.report")


def _batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


def _is_set_on_save(field: Field) -> bool:
    return bool(getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False))


class Inserter:
    """Writes a file's rows. A reference is resolved only among the rows that it has made."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.pks: dict[str, dict[int, int]] = {name: {} for name in tables()}
        self.last: dict[Field, dict[int, Any]] = {}
        self.saved: list[str] = []

    def run(self) -> Campaign:
        rows = self.archive.tables()
        for name, table in tables().items():
            for batch in _batches(rows.get(name, ()), 10 if name in _LARGE else 200):
                self._insert(table, batch)
        for field, cells in self.last.items():
            (self._link if field.many_to_many else self._point)(field, cells)
        (pk,) = self.pks["core.campaign"].values()
        return Campaign.objects.get(pk=pk)

    def discard_uploads(self) -> None:
        for name in self.saved:
            default_storage.delete(name)

    def _insert(self, table: Table, rows: list[Row]) -> None:
        late = {name: field for name, field in table.columns.items() if is_filled_last(field)}
        values = [self._values(table, {k: v for k, v in r.items() if k not in late}) for r in rows]
        manager = table.model._base_manager
        made = manager.bulk_create(table.model(**own) for own in values)
        # Saving has put the present time in these.
        auto_times = [name for name, field in table.columns.items() if _is_set_on_save(field)]
        for instance, row, own in zip(made, rows, values, strict=True):
            self.pks[table.name][row["id"]] = instance.pk
            for name in own.keys() & auto_times:
                setattr(instance, name, own[name])
            for name, field in late.items():
                if row.get(name) not in (None, []):
                    self.last.setdefault(field, {})[instance.pk] = row[name]
        if auto_times:
            manager.bulk_update(made, auto_times)

    def _values(self, table: Table, row: Row) -> dict[str, Any]:
        return {
            field.attname: self._value(table, field, value_of(field, row[name]))
            for name, field in table.columns.items()
            if name in row
        }

    def _value(self, table: Table, field: Field, value: Any) -> Any:
        if value is not None and field.is_relation:
            return self._pk(field, value)
        if value and isinstance(field, models.FileField):
            suffix = ".webp" if field.name == "picture" else ""
            name = field.generate_filename(table.model(), new_secret() + suffix)
            self.saved.append(default_storage.save(name, ContentFile(self.archive.upload(value))))
            return self.saved[-1]
        return value

    def _pk(self, field: Field, row_id: int) -> int:
        return self.pks[name_of(field.related_model)][row_id]

    def _point(self, field: Field, cells: dict[int, int]) -> None:
        for pk, target in cells.items():
            rows = field.model._base_manager.filter(pk=pk)
            rows.update(**{field.attname: self._pk(field, target)})

    def _link(self, field: Field, cells: dict[int, list[int]]) -> None:
        pairs = {(pk, self._pk(field, each)) for pk, targets in cells.items() for each in targets}
        if field.remote_field.symmetrical:
            pairs |= {(other, one) for one, other in pairs}
        through = field.remote_field.through
        source, target = f"{field.m2m_field_name()}_id", f"{field.m2m_reverse_field_name()}_id"
        through.objects.bulk_create(through(**{source: a, target: b}) for a, b in sorted(pairs))
