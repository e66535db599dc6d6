"""The first reading of a file: every row is checked, and nothing is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_noop
from PIL import Image

from campaign.core.rulesets import RULESETS, Ruleset
from campaign.history.archive import format, shapes
from campaign.history.archive.cells import require, value_of
from campaign.history.archive.format import Row
from campaign.history.archive.reading import Archive, not_an_export, unknown
from campaign.history.archive.tables import Field, Table, is_url_key, name_of, tables
from campaign.rules.errors import RuleError

# A table, the number of a row in it, and a column.
Place = tuple[str, int, str]

_WRONG_DATA = (ValidationError, ValueError, TypeError, LookupError, ArithmeticError, OSError)


@contextmanager
def _at(place: Place) -> Iterator[None]:
    try:
        yield
    except (*_WRONG_DATA, Image.DecompressionBombError) as error:
        raise _wrong(*place) from error


def _wrong(table: str, number: int, column: str) -> RuleError:
    text = gettext_noop("The file has a wrong value in %(table)s, row %(row)s, “%(column)s”.")
    return RuleError(text, table=table, row=number, column=column)


class Inspection:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.rows = archive.tables()
        self.ids: dict[str, set[int]] = {name: set() for name in tables()}
        # Each row that is referred to, with the first place that does so.
        self.references: dict[tuple[str, int], Place] = {}
        self.unclaimed = {name for name in archive.sizes if format.FILE_MEMBER.fullmatch(name)}
        self.count = 0
        self.ruleset = self._ruleset()

    def _ruleset(self) -> Ruleset:
        campaigns = iter(self.rows.get("core.campaign", ()))
        first = next(campaigns, None)
        if first is None or next(campaigns, None) is not None:
            raise not_an_export()
        key = str(first.get("ruleset"))
        if key not in RULESETS:
            raise unknown(key)
        return RULESETS[key]

    def run(self) -> None:
        for name, rows in self.rows.items():
            if name not in tables():
                raise unknown(name)
            for number, row in enumerate(rows, start=1):
                self._count(1)
                self._check_row(tables()[name], number, row)
        for (name, row_id), place in self.references.items():
            if row_id not in self.ids[name]:
                raise _wrong(*place)

    def _count(self, rows: int) -> None:
        self.count += rows
        if self.count > format.MOST_ROWS:
            raise format.too_many_rows()

    def _check_row(self, table: Table, number: int, row: Row) -> None:
        name = table.name
        with _at((name, number, "id")):
            require(type(row["id"]) is int and row["id"] not in self.ids[name])
        self.ids[name].add(row["id"])
        if strange := row.keys() - table.columns.keys() - {"id"}:
            raise unknown(f"{name}.{min(strange)}")
        for column, field in table.columns.items():
            if column in row:
                with _at(place := (name, number, column)):
                    self._check_cell(field, row, place)
        if name == "core.logentry":
            with _at((name, number, "template")):
                shapes.check_log_entry(row)

    def _check_cell(self, field: Field, row: Row, place: Place) -> None:
        value = value_of(field, row[field.name])
        if value is None:
            return
        if field.is_relation:
            targets = value if field.many_to_many else [value]
            self._count(len(targets) if field.many_to_many else 0)
            for target in targets:
                self.references.setdefault((name_of(field.related_model), target), place)
        elif isinstance(field, models.JSONField):
            shapes.check_shape(self.ruleset, f"{place[0]}.{field.name}", row, value)
        elif isinstance(field, models.FileField) and value:
            self._claim(value, is_picture=field.name == "picture" or bool(row.get("is_picture")))
        elif is_url_key(field):
            require(value in self.archive.made)

    def _claim(self, member: str, *, is_picture: bool) -> None:
        """A row may name only an upload inside the file, and no two rows the same one."""
        self.unclaimed.remove(member)
        content = self.archive.upload(member)
        if is_picture:
            with Image.open(BytesIO(content), formats=("WEBP",)) as picture:
                require(picture.width * picture.height <= format.MOST_PIXELS)
