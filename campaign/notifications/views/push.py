"""What a browser needs to put the site on a home screen, and to show its notifications."""

from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.audience import for_anyone, for_signed_in
from accounts.models import User
from campaign.core.refusals import cleaned
from campaign.notifications.actions import connecting
from campaign.notifications.forms import SubscriptionForm
from campaign.notifications.models import Channel
from campaign.notifications.transports import push

# In the session: the key of this browser's channel.
THIS_DEVICE = "push"


@for_anyone
@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    fields = {
        "id": "/",
        "name": _("Voevoda"),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "theme_color": "#2b2019",
        "background_color": "#2b2019",
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@for_anyone
@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a browser keeps asking for it at the address that it first had."""
    return render(request, "notifications/worker.js", content_type="text/javascript")


@for_signed_in
@never_cache
@sensitive_post_parameters()
def subscribe(request: HttpRequest) -> HttpResponse:
    """A GET gives the site's key, so that cryptography is loaded only if somebody wants push."""
    if request.method != "POST":
        return JsonResponse({"key": push.public_key()})
    given = cleaned(SubscriptionForm(request.POST))
    channel = connecting.connect_own(
        cast(User, request.user),
        Channel.Kind.PUSH,
        given["endpoint"],
        _device(request.headers.get("User-Agent", "")),
        p256dh=given["p256dh"],
        auth=given["auth"],
        site=push.public_key(),
    )
    request.session[THIS_DEVICE] = channel.key
    messages.success(request, _("Done."))
    return redirect("notifications:channels")


def _device(agent: str) -> str:
    """Enough to tell a person's phone from his laptop. Browsers name their ancestors too."""
    browsers = ("Firefox", "Chrome", "Safari")
    systems = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
    found = (next((name for name in names if name in agent), "") for names in (browsers, systems))
    return ", ".join(filter(None, found))


def forget_device(request: HttpRequest, **kwargs: Any) -> None:
    """On signing out, so that the browser's next user is shown no side's secrets."""
    if key := request.session.get(THIS_DEVICE):
        for channel in Channel.objects.filter(key=key):
            connecting.remove(channel)
