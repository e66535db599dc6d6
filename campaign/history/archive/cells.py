"""One value of a file as the value of a model's field. A wrong one raises ValidationError."""

from datetime import date, datetime, time
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaign.history.archive.tables import Field

# Deadlines are added to, so a date must keep well away from the calendar's ends.
YEARS = range(1970, 3000)

JSON_TYPES: list[tuple[type, tuple[type, ...]]] = [
    (models.BooleanField, (bool,)),
    (models.IntegerField, (int,)),
    (models.FloatField, (int, float)),
    (models.CharField, (str,)),
    (models.TextField, (str,)),
    (models.FileField, (str,)),
    (models.DateField, (str,)),
    (models.TimeField, (str,)),
    (models.ForeignKey, (int,)),
    (models.ManyToManyField, (list,)),
]


def require(holds: object) -> None:
    if not holds:
        raise ValidationError("", code="invalid")


def value_of(field: Field, cell: Any) -> Any:
    """A file's value as its field's. References and uploads stay as the file gives them."""
    if cell is None:
        require(field.null)
        return None
    if isinstance(field, models.JSONField):
        return cell
    require(any(isinstance(field, kind) and type(cell) in types for kind, types in JSON_TYPES))
    if field.many_to_many:
        require(all(type(each) is int for each in cell))
    if field.is_relation or isinstance(field, models.FileField):
        return cell
    value = field.to_python(cell)
    _check_range(value)
    _check_choice(field, value)
    field.run_validators(value)
    return value


def _check_range(value: Any) -> None:
    if isinstance(value, float):
        require(abs(value) <= 1e9)
    if isinstance(value, date):
        require(value.year in YEARS)
    if isinstance(value, datetime):
        require(value.tzinfo is not None)
    if isinstance(value, time):
        require(value.tzinfo is None)


def _check_choice(field: Field, value: Any) -> None:
    if value == "":
        # Django runs no validator on an empty text.
        require(field.blank or not (field.choices or field._validators))
    elif field.choices:
        require(any(value == choice for choice, _label in field.flatchoices))
