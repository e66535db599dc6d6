"""Field types that every app's models share."""

import secrets
from typing import Any

from django.db import models

JSON_FORMAT = 1

_KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_key() -> str:
    """An id that can stand in a URL without revealing how many others there are."""
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(10))


def new_secret() -> str:
    """A seed for dice, or the token of a secret link."""
    return secrets.token_hex(16)


class VersionedJSONField(models.JSONField):
    """JSON that is stored as `{"format": 1, "data": ...}` and read back as the bare data.

    A change of shape raises JSON_FORMAT and comes with a data migration.
    """

    def get_prep_value(self, value: Any) -> Any:
        return None if value is None else {"format": JSON_FORMAT, "data": value}

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        return None if stored is None else unwrap(stored)


def unwrap(stored: dict[str, Any]) -> Any:
    if stored["format"] > JSON_FORMAT:
        raise ValueError(f"The database holds format {stored['format']}, from a newer release")
    return stored["data"]
