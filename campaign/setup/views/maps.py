"""The map step: it shows the present map, and generates or imports another."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core import rates
from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import Refusal, shown_on
from campaign.map.drawing import draw_map
from campaign.map.models import Atlas
from campaign.readers import limits
from campaign.setup import canvas, pieces, wizards
from campaign.setup.actions import creating, jobs, mapping, starting_land
from campaign.setup.actions.editing import Edit
from campaign.setup.forms.maps import CHOICES, GenerateForm, GeoJsonForm, PictureForm, ShapesForm
from campaign.setup.losses import Unconfirmed
from campaign.setup.models import Job
from campaign.setup.views.creating import progress_of
from campaign.setup.views.shared import consent_in, onward, part_of, show

_SOURCES: dict[str, tuple[type[Form], Job.Kind]] = {
    "generate": (GenerateForm, Job.Kind.GENERATE),
    "picture": (PictureForm, Job.Kind.PICTURE),
    "geojson": (GeoJsonForm, Job.Kind.INSPECT),
    "azgaar": (ShapesForm, Job.Kind.INSPECT),
}
_LIMITS = {
    "map": limits.MAP_BYTES // limits.MEGABYTE,
    "provinces": limits.MAP_PROVINCES,
    "picture": limits.PICTURE_BYTES // limits.MEGABYTE,
    "pixels": limits.PICTURE_PIXELS // 1_000_000,
    "rate": rates.UPLOADS_AN_HOUR,
}


@part_of(wizards.MAP, before_start=True)
def sources(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign = master.campaign
    its_jobs = Job.objects.filter(campaign=campaign)
    job = its_jobs.defer("upload").first()
    if request.headers.get("HX-Request"):
        return progress_of(request, job, request.path)
    if "cancel" in request.POST:
        jobs.dismiss(its_jobs)
        return redirect(request.path)
    if job and job.status == Job.Status.ASKING:
        return _choices(request, master, job)
    if job and not job.is_working:
        jobs.dismiss(its_jobs.filter(key=job.key))
        if job.status == Job.Status.DONE and job.kind == Job.Kind.PICTURE:
            return redirect(campaign.url("setup:editor"))
    return _sources(request, master, job)


def _sources(request: HttpRequest, master: Membership, job: Job | None) -> HttpResponse:
    campaign, chosen = master.campaign, request.POST.get("source", "")
    blueprint = starting_land.blueprint_of(campaign)
    initial = creating.new_recipe() | blueprint.recipe | {"seed": ""}
    forms = {
        name: form(prefix=name, initial=initial, **(posted(request) if name == chosen else {}))
        for name, (form, _kind) in _SOURCES.items()
    }
    if chosen in forms and forms[chosen].is_valid():
        with shown_on(forms[chosen]):
            _order(
                master, _SOURCES[chosen][1], dict(forms[chosen].cleaned_data), consent_in(request)
            )
            return redirect(request.path)
    if chosen:
        job = None  # the refused form is shown instead of the progress
    context: dict[str, Any] = {"forms": forms, "chosen": chosen or "generate", "job": job}
    if Atlas.objects.filter(campaign=campaign).exists() and not (job and job.is_working):
        overlay = wizards.map_wizard_of(campaign).overlay(campaign)
        context |= {
            "drawing": draw_map(canvas.board_of(campaign), overlay),
            "provinces": campaign.provinces.count(),
            "seed": blueprint.recipe.get("seed"),
            "losses": pieces.lost_with_map(campaign),
        }
    return show(request, master, "setup/map.html", wizards.MAP, limits=_LIMITS, **context)


def _order(master: Membership, kind: Job.Kind, values: dict[str, Any], consent: str) -> None:
    if upload := values.pop("file", b""):
        rates.count_upload(master.user_id)
    else:
        values["seed"] = values["seed"] or creating.new_recipe()["seed"]
    try:
        jobs.order_map(master, kind, values, upload, consent)
    except Unconfirmed:
        if not upload:
            raise
        # The page that asks cannot send a file again, so the upload's own form has the question.
        raise Refusal(_("Tick the box to replace the present map.")) from None


def _choices(request: HttpRequest, master: Membership, job: Job) -> HttpResponse:
    form = CHOICES[job.result["format"]](job, **posted(request))
    if form.is_valid():
        with shown_on(form):
            jobs.answer(master, form.cleaned_data["job"], form.options(), consent_in(request))
            return redirect(request.path)
    return show(
        request, master, "setup/choices.html", wizards.MAP, form=form, job=job, found=job.result
    )


@part_of(wizards.MAP, before_start=True)
@require_POST
def deal(request: HttpRequest, master: Membership) -> HttpResponse:
    campaign, edit = master.campaign, Edit(master, consent=consent_in(request))
    try:
        if "finish" in request.POST:
            mapping.settle_if_empty(edit)
            return redirect(campaign.url(wizards.MAP.route))
        mapping.deal_again(edit, land="land" in request.POST)
        messages.success(request, _("Done."))
    except Refusal as refusal:  # Going back would lead to the question, which has no address.
        messages.error(request, str(refusal))
    return onward(request, master, campaign.url("setup:editor"))
