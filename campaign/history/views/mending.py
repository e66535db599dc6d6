from tempfile import TemporaryFile

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.core.access import for_masters
from campaign.core.knowledge import view_of
from campaign.core.models import MASTERS, Membership, Turn
from campaign.core.pages import posted
from campaign.core.refusals import shown_on, status_of
from campaign.core.rulesets import turn_ruleset_of
from campaign.history import archive
from campaign.history.actions import amending, previewing, rewinding
from campaign.history.forms import RollBackForm
from campaign.turns.news import ending_text
from campaign.turns.reports import sections_of


@for_masters
def preview(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    if campaign.turn is None:
        raise Http404
    context = {
        "campaign": campaign,
        "turn": campaign.turn,
        "moves": campaign.turn.phase == Turn.Phase.ORDERS,
        "plays": master.side is not None,
    }
    if request.method != "POST":
        return render(request, "history/preview.html", context)
    with previewing.rehearsal(master) as turn:
        after = turn.campaign
        assert after.turn is not None
        context |= {
            "turn": turn,
            "moves": turn.phase == Turn.Phase.BATTLES,
            "picture": turn_ruleset_of(after).picture(after, view_of(after.turn, MASTERS)),
            "lines": sections_of(turn, MASTERS)[-1][1],
            "ending": ending_text(after) if after.has_ended else "",
        }
        return render(request, "history/preview.html", context)


@for_masters
def roll_back(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    if campaign.turn is None:
        raise Http404
    form = RollBackForm(campaign, **posted(request))
    if form.is_valid():
        with shown_on(form):
            asked = form.cleaned_data
            rewinding.roll_back(master, asked["seen"], asked["number"], asked["reason"])
            messages.success(request, _("The campaign is rolled back, and everyone is told."))
            return redirect(campaign.url("turns:desk"))
        form.has_been_warned()
    context = {"campaign": campaign, "form": form, "amendments": amending.applied_in(campaign)}
    return render(request, "history/roll_back.html", context, status=status_of(form))


@for_masters
def export(request: HttpRequest, master: Membership) -> HttpResponseBase:
    campaign = master.campaign
    if request.method != "POST":
        return render(request, "history/export.html", {"campaign": campaign})
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    archive.export_for(master, file)
    file.seek(0)
    name = archive.file_name(campaign)
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")
