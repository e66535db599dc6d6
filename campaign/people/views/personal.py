"""A person's own pages, which belong to no campaign."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.audience import for_signed_in, for_token
from accounts.models import User
from campaign.core.pages import posted
from campaign.core.refusals import shown_on, status_of
from campaign.people.actions import erasing, passwords, whereabouts
from campaign.people.export import export_of
from campaign.people.forms import (
    AbsenceForm,
    ContactForm,
    DeleteAccountForm,
    NewPasswordForm,
    TownsForm,
)


@for_signed_in
def availability(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if key := request.POST.get("remove"):
        whereabouts.remove_absence(user, key)
        return redirect(request.path)
    towns = TownsForm(user, **(posted(request) if "typed" in request.POST else {}))
    contact = ContactForm(
        initial={"contact": whereabouts.contact_of(user)},
        **(posted(request) if "contact" in request.POST else {}),
    )
    absence = AbsenceForm(**({} if towns.is_bound or contact.is_bound else posted(request)))
    form = towns if towns.is_bound else contact if contact.is_bound else absence
    if form.is_valid():
        with shown_on(form):
            if form is towns:
                whereabouts.set_towns(user, towns.names())
            elif form is contact:
                whereabouts.set_contact(user, contact.cleaned_data["contact"])
            else:
                whereabouts.add_absence(user, **absence.cleaned_data)
            messages.success(request, _("Done."))
            return redirect(request.path)
    context = {
        "towns_form": towns,
        "contact_form": contact,
        "absence_form": absence,
        "absences": user.absences.filter(last_day__gte=timezone.localdate()),
    }
    return render(request, "people/availability.html", context, status=status_of(form))


@for_signed_in
@never_cache
@require_safe
def export(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        export_of(cast(User, request.user)),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="voevoda-data.json"'},
    )


@for_signed_in
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(user, **posted(request))
    if form.is_valid():
        with shown_on(form):
            erasing.delete_account(user)
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("/")
    context = {
        "form": form,
        "obstacles": erasing.obstacles(user),
        "to_hand_over": erasing.campaigns_to_hand_over(user),
    }
    return render(request, "people/delete_account.html", context, status=status_of(form))


@for_token
@never_cache
@sensitive_post_parameters()
def set_password(request: HttpRequest, token: str) -> HttpResponse:
    seat = passwords.seat_behind(token)
    if seat is None:
        return render(request, "people/dead_link.html", status=404)
    form = NewPasswordForm(seat.user, **posted(request))
    if form.is_valid():
        with shown_on(form):
            passwords.set_password(token, seat, **form.cleaned_data)
            messages.success(request, _("The password is set. Sign in with it."))
            return redirect("account_login")
    context = {"form": form, "holder": seat.user}
    return render(request, "people/set_password.html", context, status=status_of(form))
