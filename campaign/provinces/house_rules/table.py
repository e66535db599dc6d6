"""The result table as one form field. Each of its columns is a row of three numbers."""

from collections.abc import Mapping
from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.core.refusals import explain
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.errors import RuleError

CELLS = ("up_to", "draw", "victory")
SPARE_ROWS = 1
MOST_ROWS = 30
HIGHEST = 1_000_000

Row = Mapping[str, Any]


class TableWidget(forms.Widget):
    """Its value is a list of rows, of which the last has no limit."""

    template_name = "provinces/_table_widget.html"
    use_fieldset = True

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        *bounded, last = value
        blanks = sum(map(_is_blank, bounded))
        rows: list[Row] = [*bounded, *[{}] * (SPARE_ROWS - blanks)]
        return {
            "rows": [(f"{name}_{number}", row) for number, row in enumerate(rows)],
            "last": (f"{name}_last", last),
        }

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[Row]:
        prefixes = takewhile(lambda p: f"{p}_up_to" in data, (f"{name}_{n}" for n in count()))
        return [
            {cell: data.get(f"{prefix}_{cell}") for cell in CELLS}
            for prefix in (*prefixes, f"{name}_last")
        ]

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return f"{name}_last_draw" not in data


class TableField(forms.Field):
    widget = TableWidget

    def to_python(self, value: Any) -> list[Row]:
        *bounded, last = value
        columns = [
            _column(number, row) for number, row in enumerate(bounded, 1) if not _is_blank(row)
        ]
        if len(columns) >= MOST_ROWS:
            text = _("The table can have at most %(most)s rows.")
            raise forms.ValidationError(text % {"most": MOST_ROWS})
        columns.sort(key=lambda column: column.up_to or 0)
        table = (*columns, _column(len(value), last, is_last=True))
        try:
            rules.Rules(table=table)
        except RuleError as error:
            raise forms.ValidationError(explain(error)) from None
        return [codec.dump(column) for column in table]


def _is_blank(row: Row) -> bool:
    return all(row.get(cell) in (None, "") for cell in CELLS)


def _column(number: int, row: Row, is_last: bool = False) -> rules.Column:
    def refusal(text: str) -> forms.ValidationError:
        return forms.ValidationError(text % {"number": number, "highest": HIGHEST})

    reader = forms.IntegerField(required=False, min_value=0, max_value=HIGHEST)
    try:
        up_to, draw, victory = (reader.clean(row.get(cell)) for cell in CELLS)
    except forms.ValidationError:
        raise refusal(_("Row %(number)s: use whole numbers from 0 to %(highest)s.")) from None
    if up_to is None and not is_last:
        raise refusal(_("Row %(number)s: give the value that it goes up to."))
    if (draw is None) != (victory is None) or (draw is not None and draw > victory):
        raise refusal(
            _(
                "Row %(number)s: give a limit for a Draw and one at least as high for a Victory, "
                "or neither."
            )
        )
    return rules.Column(up_to, draw, victory)
