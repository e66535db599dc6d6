"""Unit lists and rosters from a table: read, preview, and only then save.

Between the preview and the save, the rows travel signed in the page, so nothing is stored.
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
from campaign.provinces.wizard.forms import SheetForm, UnitSheetForm
from campaign.provinces.wizard.roster_table import RosterRow, read_roster
from campaign.provinces.wizard.unit_table import UnitRow, read_units
from campaign.readers import limits
from campaign.readers.tables.faults import SheetError
from campaign.rules import codec
from campaign.setup.fingerprints import Fingerprint
from campaign.setup.forms.base import EditForm
from campaign.setup.views.shared import part_of, show
from campaign.setup.wizards import WizardStep

_LIMITS = {
    "size": limits.SHEET_BYTES // limits.MEGABYTE,
    "rows": limits.SHEET_ROWS,
    "rate": rates.UPLOADS_AN_HOUR,
}


@dataclass(frozen=True, kw_only=True)
class _Table:
    template: str
    step: WizardStep
    form: type[SheetForm]
    row: type
    fingerprint: Fingerprint
    read: Callable[[Campaign, SheetForm], Sequence[Any]]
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
    form=UnitSheetForm,
    row=UnitRow,
    fingerprint=fingerprints.lists,
    read=lambda campaign, form: read_units(form.source(), race=form.cleaned_data["race"] or None),
    preview=_compared,
    save=lists.import_units,
)
_ROSTER = _Table(
    template="provinces/wizard/import_roster.html",
    step=steps.ARMIES,
    form=SheetForm,
    row=RosterRow,
    fingerprint=fingerprints.roster,
    read=lambda campaign, form: read_roster(form.source(), armies.roster_names(campaign)),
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
            rates.count_upload(master.user_id)
            seen = table.fingerprint(master.campaign)
            try:
                rows = table.read(master.campaign, sheet)
            except SheetError as error:
                faults = [explain(fault) for fault in error.faults]
            else:
                return _preview(request, master, table, rows, EditForm(master, seen))
    context = {"sheet": sheet, "faults": faults, "limits": _LIMITS}
    return show(request, master, table.template, table.step, **context)


def _preview(
    request: HttpRequest, master: Membership, table: _Table, rows: Sequence[Any], form: EditForm
) -> HttpResponse:
    seen = form["seen"].value()
    data = [codec.dump(row) for row in rows]
    return show(
        request,
        master,
        table.template,
        table.step,
        form=form,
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
