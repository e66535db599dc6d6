from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.audience import for_signed_in, for_token
from accounts.links import absolute
from accounts.models import User
from campaign.notifications.actions import choosing
from campaign.notifications.feed import entries_of, feed_of
from campaign.notifications.models import CalendarFeed


@for_signed_in
@never_cache
@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    context: dict[str, Any] = {"entries": entries_of(user)}
    if his := CalendarFeed.objects.filter(user=user).first():
        link = absolute(reverse("notifications:feed", args=[his.token]))
        context |= {"link": link, "subscribe": "webcal://" + link.partition("://")[2]}
    return render(request, "notifications/calendar.html", context)


@for_signed_in
@require_POST
def issue(request: HttpRequest) -> HttpResponse:
    choosing.issue_feed(cast(User, request.user))
    return redirect("notifications:calendar")


@for_signed_in
@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    choosing.revoke_feed(cast(User, request.user))
    messages.success(request, _("The calendar link no longer works."))
    return redirect("notifications:calendar")


@for_token
@never_cache
@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    user = get_object_or_404(CalendarFeed, token=token, user__is_active=True).user
    return HttpResponse(feed_of(user), content_type="text/calendar; charset=utf-8")
