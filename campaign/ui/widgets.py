from typing import Any

from django import forms


class Stepper(forms.NumberInput):
    """A number between minus and plus buttons, which keep to the field's bounds."""

    template_name = "ui/widgets/stepper.html"


class Segmented(forms.RadioSelect):
    """A few short choices as one row of buttons."""

    template_name = "ui/widgets/segmented.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        # The browser's picker reads only ISO dates, whatever the page's language.
        super().__init__(attrs, format="%Y-%m-%d")


class DateTimeInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%dT%H:%M")
