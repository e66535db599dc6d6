"""What is wrong with a sheet, and where."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaign.rules.errors import RuleError, gettext_noop


@dataclass(frozen=True, order=True)
class Place:
    """Rows and columns count from 1. `sheet` is empty unless a workbook has several."""

    sheet: str
    row: int
    column: int
    header: str = ""


class Fault(RuleError):
    def __init__(self, place: Place, problem: RuleError) -> None:
        from openpyxl.utils import get_column_letter  # It takes megabytes, and is seldom needed.

        self.place = place
        self.problem = problem
        letter = get_column_letter(place.column)
        super().__init__(
            gettext_noop("Sheet “%(sheet)s”, row %(row)s, column %(column)s: %(problem)s")
            if place.sheet
            else gettext_noop("Row %(row)s, column %(column)s: %(problem)s"),
            sheet=place.sheet,
            row=place.row,
            column=f"{letter} ({place.header})" if place.header else letter,
            problem=problem,
        )


class SheetError(RuleError):
    """Every fault of a file, in reading order."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = tuple(sorted(faults, key=lambda fault: fault.place))
        super().__init__("")

    def render(self, translate: Callable[[str], str]) -> str:
        return "\n".join(fault.render(translate) for fault in self.faults)
