from typing import Any

from django import forms


class Stepper(forms.NumberInput):
    """A number between minus and plus buttons, which keep to the field's bounds."""

    template_name = "ui/widgets/stepper.html"


class Segmented(forms.RadioSelect):
    """A few short choices as one row of buttons."""

    template_name = "ui/widgets/segmented.html"


class ShortSelect(forms.Select):
    """For a formset whose rows share one long list of choices, which only blank rows are sent.

    The others get their chosen option, and a script adds the rest. The page needs the form's media.
    """

    class Media:
        js = ["js/short-selects.js"]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        options: Any = self.choices
        flat = (
            option
            for key, label in options
            for option in (label if isinstance(label, list | tuple) else [(key, label)])
        )
        chosen = value and next((option for option in flat if str(option[0]) == str(value)), None)
        mark = {"data-short" if chosen else "data-whole": True}
        select = forms.Select(self.attrs | mark, [chosen] if chosen else options)
        select.is_required = self.is_required
        return select.get_context(name, value, attrs)


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        # The browser's picker reads only ISO dates, whatever the page's language.
        super().__init__(attrs, format="%Y-%m-%d")


class DateTimeInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%dT%H:%M")
