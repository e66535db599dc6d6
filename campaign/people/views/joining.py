"""The ways into a campaign: invitations and applications."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.audience import for_signed_in, for_token
from accounts.models import User
from accounts.signup import INVITED_SESSION_KEY
from campaign.core.access import for_masters
from campaign.core.models import Membership
from campaign.core.pages import page_of, posted
from campaign.core.refusals import shown_on, status_of
from campaign.people import delivery
from campaign.people.actions import applying, inviting, seating
from campaign.people.forms import ApplicationForm, InviteForm, SideForm
from campaign.people.models import Invitation
from campaign.people.news import application_title
from campaign.people.open_campaigns import (
    LISTED_CAMPAIGNS,
    campaigns_taking_applications,
    open_to,
    with_applications,
)
from campaign.people.roster import Roster


def _way_back(request: HttpRequest, master: Membership) -> str:
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return back if is_ours else master.campaign.url("people:list")


@for_masters
def invite(request: HttpRequest, master: Membership) -> HttpResponse:
    form, back = InviteForm(master.campaign, **posted(request)), _way_back(request, master)
    if form.is_valid():
        with shown_on(form):
            invitations = inviting.invite(master, **form.cleaned_data)
            is_mailed = settings.MAIL_ENABLED and master.campaign.sends_mail
            if delivery.troubles(invitations):
                messages.warning(request, _("Not every invitation was mailed. The list says why."))
            elif form.cleaned_data["addresses"] and is_mailed:
                messages.success(request, _("The invitations are on their way."))
            else:
                messages.success(request, _("Now copy the link and pass it on."))
            return redirect(f"{back}#invitations")
    context = {"campaign": master.campaign, "me": master, "form": form, "back": back}
    return render(request, "people/invite.html", context, status=status_of(form))


@for_masters
@require_POST
def revoke(request: HttpRequest, master: Membership, invitation_key: str) -> HttpResponse:
    inviting.revoke(master, get_object_or_404(master.campaign.invitations, key=invitation_key))
    messages.success(request, _("The invitation is revoked."))
    return redirect(f"{_way_back(request, master)}#invitations")


@for_token
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(token=token).first()
    user = request.user
    if isinstance(user, User) and (own := _seat_already_taken(user, token, invitation)):
        messages.info(request, _("You are already in this campaign."))
        return redirect(own.campaign)
    if invitation is None:
        return render(request, "people/dead_link.html", status=404)
    form = Form(**posted(request))
    if not isinstance(user, User):
        request.session[INVITED_SESSION_KEY] = token
        if form.is_bound:
            return redirect_to_login(request.path)
    elif form.is_valid():
        with shown_on(form):
            seat = inviting.accept(user, invitation)
            messages.success(request, _("Welcome to the campaign!"))
            return redirect(seat.campaign)
    campaign = invitation.campaign
    context = {
        "invitation": invitation,
        "campaign": campaign,
        "roster": Roster(campaign),
        "form": form,
    }
    return render(request, "people/join.html", context, status=status_of(form))


def _seat_already_taken(user: User, token: str, invitation: Invitation | None) -> Membership | None:
    """His seat in the link's campaign, unless the link offers him another to take over."""
    own = user.seats.active().filter(campaign__invitations__token=token).first()
    return None if own and invitation and invitation.seat and seating.is_idle(own) else own


@for_signed_in
@require_safe
def open_campaigns(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    page = page_of(request, open_to(user), LISTED_CAMPAIGNS)
    context = {"page": page, "rows": with_applications(user, page)}
    return render(request, "people/open_campaigns.html", context)


@for_signed_in
def apply(request: HttpRequest, campaign_key: str) -> HttpResponse:
    user = cast(User, request.user)
    campaign = get_object_or_404(campaigns_taking_applications(), key=campaign_key)
    if campaign.seats.active().filter(user=user).exists():
        return redirect(campaign)
    if "withdraw" in request.POST:
        applying.withdraw(user, campaign)
        return redirect(request.path)
    form = ApplicationForm(campaign, **posted(request))
    if form.is_valid():
        with shown_on(form):
            applying.apply(user, campaign, **form.cleaned_data)
            return redirect(request.path)
    context = {
        "campaign": campaign,
        "roster": Roster(campaign),
        "form": form,
        "application": campaign.applications.filter(user=user).first(),
    }
    return render(request, "people/apply.html", context, status=status_of(form))


@for_masters
def application_page(
    request: HttpRequest, master: Membership, application_key: str
) -> HttpResponse:
    campaign = master.campaign
    back = campaign.url("people:list")
    application = campaign.applications.filter(key=application_key, declined_at=None).first()
    if application is None:
        # Another master may have answered since the mail went out.
        messages.info(request, _("This application has been answered or withdrawn."))
        return redirect(back)
    if "decline" in request.POST:
        applying.decline(master, application)
        messages.success(request, _("Done."))
        return redirect(back)
    wish = {"side": application.side}
    form = SideForm(campaign, _("No side yet"), initial=wish, **posted(request))
    if form.is_valid():
        with shown_on(form):
            applying.accept(master, application, form.cleaned_data["side"])
            messages.success(request, _("Done."))
            return redirect(back)
    context = {
        "campaign": campaign,
        "application": application,
        "title": application_title(application),
        "form": form,
    }
    return render(request, "people/application.html", context, status=status_of(form))
