"""The pages that create a campaign."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.audience import for_signed_in
from accounts.models import User
from accounts.signup import may_start_campaigns
from campaign.core import rates
from campaign.core.access import for_masters
from campaign.core.models import Membership
from campaign.core.pages import posted
from campaign.core.refusals import shown_on, status_of
from campaign.history import archive
from campaign.readers import limits
from campaign.setup import wizards
from campaign.setup.actions import creating, jobs, seasons
from campaign.setup.forms.creating import CampaignFileForm, NewCampaignForm, NextSeasonForm
from campaign.setup.models import Job


def starter_of(request: HttpRequest) -> User:
    """The user, provided that the site lets him start campaigns."""
    if not isinstance(request.user, User) or not may_start_campaigns(request.user):
        raise PermissionDenied
    return request.user


@for_signed_in
def new(request: HttpRequest) -> HttpResponse:
    user, form = starter_of(request), NewCampaignForm(**posted(request))
    if form.is_valid():
        with shown_on(form):
            campaign = creating.create(user, **form.cleaned_data)
            return redirect(campaign.url(wizards.SIDES.route))
    shortcuts = [wizard.shortcut for wizard in wizards.in_order() if wizard.shortcut]
    context = {"form": form, "shortcuts": shortcuts}
    return render(request, "setup/new.html", context, status=status_of(form))


@for_masters
def next_season(request: HttpRequest, master: Membership) -> HttpResponse:
    old = master.campaign
    form = NextSeasonForm(old, **posted(request))
    if form.is_valid():
        with shown_on(form):
            campaign = seasons.start_next(master, **form.cleaned_data)
            return redirect(campaign.url(wizards.SIDES.route))
    context = {
        "form": form,
        "title": _("Start the next season"),
        "about": old.name,
        "explanation": _(
            "A new campaign gets this one's settings, texts, sides and map, with the land dealt "
            "afresh. You look it over in the wizard before it starts. This one stays as it is."
        ),
        "button": _("Set it up"),
        "back": old.url("turns:desk"),
    }
    return render(request, "core/act.html", context, status=status_of(form))


@for_signed_in
def from_file(request: HttpRequest) -> HttpResponse:
    user = starter_of(request)
    mine = Job.objects.filter(user=user, campaign=None)
    job = mine.defer("upload").first()
    if request.headers.get("HX-Request"):
        return progress_of(request, job, request.path)
    if "cancel" in request.POST:
        jobs.dismiss(mine)
        return redirect(request.path)
    form = CampaignFileForm(**posted(request))
    if form.is_valid():
        with shown_on(form):
            rates.count_upload(user.pk)
            jobs.order_campaign(user, form.cleaned_data["file"])
            return redirect(request.path)
    if job and not job.is_working and not form.is_bound:
        jobs.dismiss(mine.filter(key=job.key))
        if seat := user.seats.filter(campaign__key=job.result.get("campaign", "")).first():
            route = wizards.START.route if seat.campaign.is_in_setup else "turns:home"
            return redirect(seat.campaign.url(route))
    context = {
        "form": form,
        "job": None if form.is_bound else job,
        "megabytes": archive.MOST_BYTES // limits.MEGABYTE,
        "rate": rates.UPLOADS_AN_HOUR,
    }
    return render(request, "setup/from_file.html", context, status=status_of(form))


def progress_of(request: HttpRequest, job: Job | None, url: str) -> HttpResponse:
    """Answer a page that polls a job: with its progress, or with a reload once it is over."""
    if job is None or not job.is_working:
        return HttpResponseClientRefresh()
    return render(request, "setup/_progress.html", {"job": job, "url": url})
