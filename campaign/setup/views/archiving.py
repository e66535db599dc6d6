"""The archive: campaigns that are put away, and their deletion by the site's owner."""

from functools import partial
from tempfile import TemporaryFile
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.audience import Audience, declare, for_signed_in
from accounts.models import User
from campaign.core.access import for_masters
from campaign.core.forms import ReasonForm
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import shown_on, status_of
from campaign.history import archive as exports
from campaign.setup.actions import archiving
from campaign.setup.forms.archiving import DeleteForm


@for_signed_in
def archived(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    seats = user.seats.active().filter(campaign__archived_at__isnull=False)
    context = {
        "seats": seats.select_related("campaign__turn").order_by("-campaign__archived_at"),
        "deletable": archiving.deletable_by(user),
    }
    return render(request, "setup/archived.html", context)


@for_masters
def archive(request: HttpRequest, master: Membership) -> HttpResponse:
    return act_page(
        request,
        ReasonForm(**posted(request)),
        partial(archiving.archive, master),
        title=_("Archive the campaign"),
        about=master.campaign.name,
        explanation=_(
            "Its clock stops, it sends nothing, and it leaves everybody's list of campaigns. "
            "Members can still read it in the archive, and a master can export it or bring it "
            "back. While it is there, the site's owner may delete it."
        ),
        button=_("Archive the campaign"),
        back=master.campaign.get_absolute_url(),
    )


@for_masters
@require_POST
def bring_back(request: HttpRequest, master: Membership) -> HttpResponse:
    archiving.bring_back(master)
    messages.success(request, _("The campaign is back from the archive."))
    return redirect(master.campaign.url("turns:desk"))


@declare(Audience.OWNER)
@login_required
def delete_for_good(request: HttpRequest, key: str) -> HttpResponseBase:
    owner = cast(User, request.user)
    if not owner.is_superuser:
        raise PermissionDenied
    campaign = get_object_or_404(archiving.deletable_by(owner), key=key)
    if "export" in request.POST:
        file = TemporaryFile()  # noqa: SIM115 - the response closes it
        exports.export_for_owner(campaign, file)
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename=exports.file_name(campaign))
    form = DeleteForm(campaign, **posted(request))
    if form.is_valid():
        with shown_on(form):
            archiving.delete(owner, campaign)
            messages.success(request, _("“%(name)s” has been deleted.") % {"name": campaign})
            return redirect("setup:archived")
    context = {"doomed": campaign, "form": form, "members": campaign.seats.active()}
    return render(request, "setup/delete_for_good.html", context, status=status_of(form))
