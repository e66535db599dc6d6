"""Unit lists and rosters from a table: read, preview, and only then save.

Until the save, the file and its signed rows travel in the page, so nothing is stored.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.core import rates
from campaign.core.models import Campaign, Membership
from campaign.core.pages import posted
from campaign.core.refusals import Refusal, explain, shown_on
from campaign.map.models.troops import UNIT_KINDS
from campaign.provinces.wizard import armies, fingerprints, lists, steps
from campaign.provinces.wizard.roster_table import RosterRow
from campaign.provinces.wizard.table_forms import RosterForm, TableForm, UnitListForm
from campaign.provinces.wizard.unit_table import UnitRow
from campaign.readers import limits
from campaign.readers.tables.faults import SheetError
from campaign.rules import codec
from campaign.setup.fingerprints import Fingerprint
from campaign.setup.forms.base import EditForm
from campaign.setup.views.shared import part_of, show
from campaign.setup.wizards import WizardStep

# Trying choices on a table of this many bytes costs the site little, so it counts as no upload.
_READ_FREELY = 50_000
_LIMITS = {
    "size": limits.SHEET_BYTES // limits.MEGABYTE,
    "rows": limits.SHEET_ROWS,
    "rate": rates.UPLOADS_AN_HOUR,
}


@dataclass(frozen=True, kw_only=True)
class _Table:
    template: str
    step: WizardStep
    form: type[TableForm]
    row: type
    fingerprint: Fingerprint
    preview: Callable[[Campaign, Sequence[Any]], Sequence[Any]]
    save: Callable[..., None]


def _compared(campaign: Campaign, rows: Sequence[UnitRow]) -> list[dict[str, Any]]:
    known, kinds = lists.known_units(campaign), dict(UNIT_KINDS)
    lines = []
    for row in rows:
        old = known.get(lists.identity(row))
        price = lists.price_after(row, old)
        lines.append({"row": row, "kind": kinds[row.kind], "old": old, "price": price})
    return lines


_UNITS = _Table(
    template="provinces/wizard/import_units.html",
    step=steps.UNITS,
    form=UnitListForm,
    row=UnitRow,
    fingerprint=fingerprints.lists,
    preview=_compared,
    save=lists.import_units,
)
_ROSTER = _Table(
    template="provinces/wizard/import_roster.html",
    step=steps.ARMIES,
    form=RosterForm,
    row=RosterRow,
    fingerprint=fingerprints.roster,
    preview=lambda campaign, rows: rows,
    save=armies.import_roster,
)


@part_of(steps.UNITS)
def import_units(request: HttpRequest, master: Membership) -> HttpResponse:
    return _import(request, master, _UNITS)


@part_of(steps.ARMIES)
def import_roster(request: HttpRequest, master: Membership) -> HttpResponse:
    return _import(request, master, _ROSTER)


def _import(request: HttpRequest, master: Membership, table: _Table) -> HttpResponse:
    if "rows" in request.POST:
        return _save(request, master, table)
    sheet, faults = table.form(**posted(request)), []
    if sheet.is_valid():
        with shown_on(sheet):
            if request.FILES or len(sheet.source.content) > _READ_FREELY:
                rates.count_upload(master.user_id)
            seen = table.fingerprint(master.campaign)
            try:
                rows = sheet.read(master.campaign)
            except SheetError as error:
                faults = [explain(fault) for fault in error.faults]
            else:
                return _preview(request, master, table, rows, EditForm(master, seen), sheet)
    context = {"sheet": sheet, "faults": faults, "limits": _LIMITS}
    return show(request, master, table.template, table.step, **context)


def _preview(
    request: HttpRequest,
    master: Membership,
    table: _Table,
    rows: Sequence[Any],
    form: EditForm,
    sheet: TableForm | None = None,
) -> HttpResponse:
    seen = form["seen"].value()
    data = [codec.dump(row) for row in rows]
    return show(
        request,
        master,
        table.template,
        table.step,
        form=form,
        sheet=sheet,
        limits=_LIMITS,
        preview=table.preview(master.campaign, rows),
        signed=signing.dumps(data, salt=f"{table.template}:{seen}", compress=True),
        status=422 if form.is_bound else 200,
    )


def _save(request: HttpRequest, master: Membership, table: _Table) -> HttpResponse:
    salt = f"{table.template}:{request.POST.get('seen')}"
    try:
        rows: list[Any] = [
            codec.load(table.row, row) for row in signing.loads(request.POST["rows"], salt=salt)
        ]
    except signing.BadSignature:
        raise Refusal(_("This file is no longer waiting. Upload it again.")) from None
    form = EditForm(master, data=request.POST)
    if form.is_valid():
        with shown_on(form):
            table.save(form.edit(), rows, mode=request.POST.get("mode", ""))
            messages.success(request, _("Saved."))
            return redirect(master.campaign.url(table.step.route))
    return _preview(request, master, table, rows, form)
