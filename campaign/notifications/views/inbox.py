from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.audience import for_signed_in
from accounts.models import User
from campaign.core.pages import page_of
from campaign.notifications.actions.choosing import mark_read
from campaign.notifications.models import Notification, NotificationQuerySet

PER_PAGE = 30


def _inbox(request: HttpRequest) -> NotificationQuerySet:
    return Notification.objects.inbox_of(cast(User, request.user))


@for_signed_in
@never_cache
@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    """What it shows counts as read, and is marked as new this once."""
    # Not joined, or all his past would be read whole in order to be sorted.
    items = _inbox(request).prefetch_related("seat__campaign", "bulletin")
    page = page_of(request, items, PER_PAGE)
    if new := [item.pk for item in page if item.read_at is None]:
        mark_read(Notification.objects.filter(pk__in=new))
    has_more = page.has_other_pages() and items.filter(read_at=None).exists()
    return render(request, "notifications/inbox.html", {"page": page, "has_more": has_more})


@for_signed_in
@require_POST
def read_all(request: HttpRequest) -> HttpResponse:
    mark_read(_inbox(request))
    return redirect("notifications:inbox")
