"""The province war's house rules on the site: their form, and the result table's field and words.

The form shows each column of the table as a row of three numbers.
"""

import re
from collections.abc import Mapping
from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.core.house_rules import HouseRulesForm, field_of_kind, in_words, lower_first
from campaign.core.refusals import explain
from campaign.provinces.battles import wording
from campaign.rules import codec
from campaign.rules import provinces as rules
from campaign.rules.errors import RuleError
from campaign.rules.house_rules import FORM_MOST, changed_keys
from campaign.rules.provinces.house_rules import ResultTable, check_table

CELLS = ("up_to", "draw", "victory")
SPARE_ROWS = 1
MOST_ROWS = 30

# The first release logged a table as Python prints its columns.
_LOGGED_COLUMN = r"\{'up_to': (\d{1,9}|None), 'draw': (\d{1,9}|None), 'victory': (\d{1,9}|None)\}"
_LOGGED_TABLE = re.compile(f"{_LOGGED_COLUMN}(?:, {_LOGGED_COLUMN})*")

Row = Mapping[str, Any]


class ProvinceRulesForm(HouseRulesForm[rules.Rules]):
    def rules(self) -> dict[str, Any]:
        return changed_keys(self.chosen)


@field_of_kind.register
def _table_field(kind: ResultTable, default: Any, value: Any) -> forms.Field:
    return TableField()


@in_words.register
def _table_in_words(kind: ResultTable, table: tuple[rules.Column, ...]) -> str:
    return ", ".join(
        f"{wording.column_text(table, index)} ({_column_in_words(column)})"
        for index, column in enumerate(table)
    )


def word_logged_tables(text: str) -> str:
    def words(found: re.Match[str]) -> str:
        table = tuple(
            rules.Column(*(None if cell == "None" else int(cell) for cell in cells))
            for cells in re.findall(_LOGGED_COLUMN, found[0])
        )
        return in_words(ResultTable(), table)

    return _LOGGED_TABLE.sub(words, text)


def _column_in_words(column: rules.Column) -> str:
    cells = wording.cells_of(column).items()
    results = ", ".join(f"{wording.result_name(result)} {losses}" for result, losses in cells)
    return results or lower_first(wording.result_text(None, ""))


class TableWidget(forms.Widget):
    """The result table's editor. Its value is a list of rows, and the last has no limit."""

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
            check_table(table)
        except RuleError as error:
            raise forms.ValidationError(explain(error)) from None
        return [codec.dump(column) for column in table]


def _is_blank(row: Row) -> bool:
    return all(row.get(cell) in (None, "") for cell in CELLS)


def _column(number: int, row: Row, is_last: bool = False) -> rules.Column:
    def refusal(text: str) -> forms.ValidationError:
        return forms.ValidationError(text % {"number": number, "highest": FORM_MOST})

    reader = forms.IntegerField(required=False, min_value=0, max_value=FORM_MOST)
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
