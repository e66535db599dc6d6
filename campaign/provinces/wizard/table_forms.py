"""An uploaded or pasted table, and what the master says of how to read it."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.core.models import Campaign
from campaign.map.models.troops import UNIT_KINDS
from campaign.provinces.wizard import armies, roster_table, unit_table
from campaign.readers import limits, text
from campaign.readers.tables.headers import Column, as_header
from campaign.readers.tables.table import Source
from campaign.rules.provinces import UnitKind
from campaign.setup.forms.base import Upload

LONGEST_HEADER = 30
MOST_WORDS = 40


class TableForm(forms.Form):
    """The choices of how to read a table are offered once there is a table to read."""

    # The label of each of the table's columns, by its key.
    labels: ClassVar[dict[str, StrOrPromise]]

    file = Upload(limits.SHEET_BYTES, ".csv,.tsv,.txt,.xlsx", label=_("File"), required=False)
    cells = forms.CharField(
        label=_("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
    )
    # The last file, in base64, since a browser does not send one twice.
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[("", ""), *text.ENCODINGS.items()],
        help_text=_("Choose another if the letters look wrong."),
    )
    header_row = forms.IntegerField(
        label=_("The header's row"),
        required=False,
        min_value=0,
        help_text=_("Write 0 for a table that has no header."),
    )

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data.copy() if data is not None else None, files)
        self.offered: list[str] = []
        for key, label in self.labels.items():
            self.fields[f"column_{key}"] = forms.IntegerField(
                label=label, required=False, min_value=0, widget=forms.Select
            )
        if self.files.get("file"):  # What was said of the last file does not hold for this one.
            stale = ("cells", "encoding", "header_row", *(f"column_{key}" for key in self.labels))
            self._change(**dict.fromkeys(stale, ""))

    def clean_kept(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["kept"], validate=True)
        except ValueError:
            raise ValidationError(
                gettext("This file is no longer waiting. Upload it again.")
            ) from None

    def clean(self) -> None:
        if not self.errors and not self._content():
            raise ValidationError(gettext("Choose a file or paste some cells."))

    def _content(self) -> bytes | str:
        given = self.cleaned_data
        content: bytes | str = (
            given["file"] or (given["cells"].strip() and given["cells"]) or given["kept"]
        )
        return content

    def _change(self, **values: str) -> None:
        data: Any = self.data
        for name, value in values.items():
            data[name] = value

    @cached_property
    def source(self) -> Source:
        chosen = {key: self.cleaned_data[f"column_{key}"] for key in self.labels}
        return Source(
            content=self._content(),
            encoding=self.cleaned_data["encoding"] or None,
            header_row=self.cleaned_data["header_row"],
            columns={key: number for key, number in chosen.items() if number is not None},
        )

    def columns(self) -> Sequence[Column]:
        raise NotImplementedError

    def rows(self, campaign: Campaign) -> Sequence[Any]:
        raise NotImplementedError

    def read(self, campaign: Campaign) -> Sequence[Any]:
        """Offer the choices first, so that they are there when the reading fails."""
        content = self.source.content
        self._change(kept=b64encode(content).decode() if isinstance(content, bytes) else "")
        self._offer_encodings()
        self._offer_columns()
        return self.rows(campaign)

    def _offer(self, name: str, choices: Sequence[tuple[object, object]]) -> None:
        self.fields[name].widget.choices = choices
        self.offered.append(name)

    def _offer_encodings(self) -> None:
        if used := self.source.encoding_used:
            found = None if self.source.encoding else text.ENCODINGS.get(used, used)
            self._offer("encoding", [("", _automatic(found)), *text.ENCODINGS.items()])

    def _offer_columns(self) -> None:
        from openpyxl.utils import get_column_letter  # It takes megabytes, and is seldom needed.

        columns = self.columns()
        grid, row = self.source.main_sheet(columns)
        self.fields["header_row"].widget.attrs["placeholder"] = row
        self.offered.append("header_row")
        shown = grid.rows.get(row) or next(iter(grid.rows.values()), [])
        titles = [Truncator(str(cell)).chars(LONGEST_HEADER) for cell in shown]
        titles += [""] * (grid.width - len(titles))
        names = [f"{get_column_letter(at)} {title}".strip() for at, title in enumerate(titles, 1)]
        found = as_header(row, grid.rows.get(row, []), columns).positions
        for column in columns:
            guess = names[found[column.key]] if column.key in found else gettext("not found")
            none = [] if column.required else [(0, gettext("Not in the table"))]
            choices = [("", _automatic(guess)), *none, *enumerate(names, 1)]
            self._offer(f"column_{column.key}", choices)

    @property
    def choices(self) -> list[forms.BoundField]:
        """Those on offer, and any that was given, so that a fault in it can be mended."""
        faulty = [name for name in self.errors if name in ("encoding", "header_row")]
        return [self[name] for name in dict.fromkeys([*self.offered, *faulty])]


def _automatic(found: str | None) -> str:
    return gettext("Automatic: %(found)s") % {"found": found} if found else gettext("Automatic")


class RosterForm(TableForm):
    labels: ClassVar = {
        "side": pgettext_lazy("column", "Side"),
        "army": pgettext_lazy("column", "Army"),
        "province": _("Province"),
        "unit": pgettext_lazy("column", "Unit"),
        "count": pgettext_lazy("column", "Count"),
        "items": pgettext_lazy("column", "Items"),
    }

    def columns(self) -> Sequence[Column]:
        return roster_table.COLUMNS

    def rows(self, campaign: Campaign) -> Sequence[roster_table.RosterRow]:
        return roster_table.read_roster(self.source, armies.roster_names(campaign))


class UnitListForm(TableForm):
    labels: ClassVar = {
        "race": _("Race"),
        "name": pgettext_lazy("of a thing", "Name"),
        "kind": pgettext_lazy("column", "Kind"),
        "cost": pgettext_lazy("column", "Cost"),
        "price": pgettext_lazy("column", "Price"),
    }

    race = forms.CharField(
        label=_("Race for the whole table"),
        required=False,
        max_length=limits.NAME_LENGTH,
        help_text=_("For the rows that name none."),
    )
    kind = forms.TypedChoiceField(
        label=_("Kind for the whole table"),
        required=False,
        choices=[("", "—"), *UNIT_KINDS],
        coerce=UnitKind,
        help_text=_("For the rows that name none."),
    )

    def columns(self) -> Sequence[Column]:
        return unit_table.columns(self.cleaned_data["race"], self.cleaned_data["kind"])

    def rows(self, campaign: Campaign) -> Sequence[unit_table.UnitRow]:
        race, kind = self.cleaned_data["race"] or None, self.cleaned_data["kind"] or None
        words = unit_table.unknown_kinds(self.source, race=race, kind=kind)[:MOST_WORDS]
        meanings = {word: meant for word in words if (meant := self._ask_about(word))}
        return unit_table.read_units(self.source, race=race, kind=kind, meanings=meanings)

    def _ask_about(self, word: str) -> UnitKind | None:
        """Offer the kinds for a word such as Core, and give the one already chosen for it."""
        name = f"word_{sha256(text.fold(word).encode()).hexdigest()[:10]}"
        label = gettext("“%(word)s” means") % {"word": Truncator(word).chars(LONGEST_HEADER)}
        self.fields[name] = forms.ChoiceField(label=label, required=False)
        self._offer(name, [("", "—"), *UNIT_KINDS])
        return next((kind for kind in UnitKind if kind == self.data.get(name)), None)
