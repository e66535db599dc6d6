from typing import Any

from django import forms


class LineField(forms.CharField):
    """Text on one line, as names and places must be for mail headers and calendars."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())
