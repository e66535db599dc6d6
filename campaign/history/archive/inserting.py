"""Inserting the rows of an export that has passed inspection.

SQLite has one writer at a time, so the slow part comes first and needs no transaction: each row is
turned into the database's own values and set aside in a file. Inserting then only copies them.
"""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from tempfile import TemporaryFile
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from campaign.core.fields import new_secret
from campaign.core.models import Campaign
from campaign.history.archive.cells import value_of
from campaign.history.archive.format import Row
from campaign.history.archive.reading import Archive
from campaign.history.archive.tables import Field, Table, name_of, tables

# Each of these rows may hold a whole position.
_LARGE = ("core.step", "core.view", "core.report")


def _batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


class Inserter:
    """Writes a file's rows. A reference is resolved only among the rows that it has made."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.ids: dict[str, list[int]] = {name: [] for name in tables()}
        self.pks: dict[str, dict[int, int]] = {}
        self.links: dict[Field, dict[int, list[int]]] = {}
        self.uploads: dict[str, str] = {}
        self.saved: list[str] = []
        self.prepared = TemporaryFile()  # noqa: SIM115 - `insert` closes it

    def prepare(self) -> None:
        rows = self.archive.tables()
        for name, table in tables().items():
            for batch in _batches(rows.get(name, ()), 10 if name in _LARGE else 200):
                self.ids[name] += [row["id"] for row in batch]
                pickle.dump((name, [self._cells(table, row) for row in batch]), self.prepared)

    def insert(self) -> Campaign:
        """Call it in a transaction, at whose end the references are checked."""
        for name, ids in self.ids.items():
            self.pks[name] = dict(zip(ids, _new_pks(tables()[name].model, len(ids)), strict=True))
        with self.prepared, suppress(EOFError):
            self.prepared.seek(0)
            while True:
                name, rows = pickle.load(self.prepared)  # only what `prepare` has written
                self._insert(tables()[name].model, rows)
        for field, cells in self.links.items():
            self._link(field, cells)
        for name, member in self.uploads.items():
            self.saved.append(default_storage.save(name, ContentFile(self.archive.upload(member))))
        (pk,) = self.pks["core.campaign"].values()
        return Campaign.objects.get(pk=pk)

    def discard_uploads(self) -> None:
        for name in self.saved:
            default_storage.delete(name)

    def _cells(self, table: Table, row: Row) -> list[Any]:
        """A row's columns for the database, with the file's ids in place of primary keys."""
        own = {"pk": row["id"]}
        for name, field in table.columns.items():
            if name in row and field.many_to_many:
                self.links.setdefault(field, {})[row["id"]] = row[name]
            elif name in row:
                own[field.attname] = self._value(table, field, value_of(field, row[name]))
        instance, database = table.model(**own), connections[DEFAULT_DB_ALIAS]
        return [
            field.get_db_prep_save(
                # `pre_save` would put the present time in place of the file's.
                own[field.attname] if field.attname in own else field.pre_save(instance, add=True),
                database,
            )
            for field in table.model._meta.concrete_fields
        ]

    def _value(self, table: Table, field: Field, value: Any) -> Any:
        if value and isinstance(field, models.FileField):
            suffix = ".webp" if field.name == "picture" else ""
            name = field.generate_filename(table.model(), new_secret() + suffix)
            self.uploads[name] = value
            return name
        return value

    def _insert(self, model: Any, rows: list[list[Any]]) -> None:
        fields, quote = model._meta.concrete_fields, connection.ops.quote_name
        for place, field in enumerate(fields):
            if field.primary_key or field.is_relation:
                pks = self.pks.get(name_of(field.related_model or model), {})
                for row in rows:
                    if row[place] is not None:
                        row[place] = pks[row[place]]
        columns = ", ".join(quote(field.column) for field in fields)
        slots = ", ".join(["%s"] * len(fields))
        with connection.cursor() as cursor:
            table = quote(model._meta.db_table)
            cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({slots})", rows)

    def _link(self, field: Field, cells: dict[int, list[int]]) -> None:
        ours, theirs = self.pks[name_of(field.model)], self.pks[name_of(field.related_model)]
        pairs = {(ours[one], theirs[each]) for one, targets in cells.items() for each in targets}
        if field.remote_field.symmetrical:
            pairs |= {(other, one) for one, other in pairs}
        through = field.remote_field.through
        source, target = f"{field.m2m_field_name()}_id", f"{field.m2m_reverse_field_name()}_id"
        through.objects.bulk_create(through(**{source: a, target: b}) for a, b in sorted(pairs))


def _new_pks(model: Any, count: int) -> Sequence[int]:
    """Rising primary keys that no row has had. On SQLite the transaction keeps them free."""
    if not count:
        return []
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
            last = cursor.fetchone()[0] or 0
            return range(last + 1, last + 1 + count)
        cursor.execute(
            "SELECT nextval(pg_get_serial_sequence(%s, %s)) FROM generate_series(1, %s)",
            [table, model._meta.pk.column, count],
        )
        return sorted(pk for (pk,) in cursor.fetchall())
