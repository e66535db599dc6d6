from typing import cast

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.audience import for_signed_in, for_token
from accounts.models import User
from campaign.core.pages import posted
from campaign.core.refusals import status_of
from campaign.notifications.actions import choosing
from campaign.notifications.forms import TopicsForm
from campaign.notifications.models import ACCOUNT_CAUSE, Mail


@for_signed_in
def choices(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = TopicsForm(user, **posted(request))
    if form.is_valid():
        choosing.choose_topics(user, form.offered, form.cleaned_data["topics"])
        messages.success(request, _("Saved."))
        return redirect("notifications:choices")
    context = {"form": form, "mail_enabled": settings.MAIL_ENABLED}
    return render(request, "notifications/choices.html", context, status=status_of(form))


@for_token
@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: a mail client posts here with no cookie, and must not be redirected.

    A GET only asks, because mail scanners open every link.
    """
    mails = Mail.objects.by_mail().exclude(cause__startswith=ACCOUNT_CAUSE)
    mail = get_object_or_404(mails, token=token)
    outcome = ""
    if request.method == "POST" and "undo" in request.POST:
        choosing.resubscribe(mail)
        outcome = "restored"
    elif request.method == "POST":
        choosing.unsubscribe(mail, from_everything="everything" in request.POST)
        outcome = "silenced" if "everything" in request.POST else "stopped"
    return render(request, "notifications/unsubscribe.html", {"mail": mail, "outcome": outcome})
