"""A person's own chats and browsers, and a campaign's groups."""

from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.audience import for_signed_in
from accounts.models import User
from campaign.core.access import for_masters
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted
from campaign.core.refusals import shown_on, status_of
from campaign.notifications.actions import connecting, linking
from campaign.notifications.forms import GroupForm, OwnChannelForm, WebhookForm
from campaign.notifications.models import Channel, Ticket
from campaign.notifications.views.push import THIS_DEVICE


def _own(request: HttpRequest) -> QuerySet[Channel]:
    return Channel.objects.filter(user=cast(User, request.user))


def _ticket(request: HttpRequest, master: Membership | None) -> Ticket | None:
    tickets = Ticket.objects.open(timezone.now())
    return tickets.filter(user=cast(User, request.user), master=master).last()


def _telegram(request: HttpRequest, master: Membership | None) -> dict[str, Any]:
    return {"has_bot": bool(settings.TELEGRAM_TOKEN), "ticket": _ticket(request, master)}


def _follow(request: HttpRequest, master: Membership | None) -> HttpResponse:
    """The page polls while its link is open, and reloads when that has changed."""
    ticket = _ticket(request, master)
    if ticket and ticket.state == request.GET["ticket"]:
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@for_signed_in
@never_cache
@require_safe
def own(request: HttpRequest) -> HttpResponse:
    if "ticket" in request.GET:
        return _follow(request, None)
    channels = _own(request)
    here = channels.filter(key=request.session.get(THIS_DEVICE, ""), off_at=None).first()
    context = {"channels": channels, "here": here, **_telegram(request, None)}
    return render(request, "notifications/channels.html", context)


@for_signed_in
@require_POST
def link_own(request: HttpRequest) -> HttpResponse:
    linking.issue_own(cast(User, request.user))
    return redirect("notifications:channels")


@for_signed_in
@never_cache
def own_topics(request: HttpRequest, key: str) -> HttpResponse:
    channel = get_object_or_404(_own(request), key=key)
    form = OwnChannelForm(channel, **posted(request))
    return act_page(
        request,
        form,
        lambda topics: connecting.choose(channel, form.offered, topics),
        title=str(channel),
        about=_("Chat and push"),
        back=channel.page_url,
        button=_("Save"),
    )


@for_signed_in
@require_POST
def remove_own(request: HttpRequest, key: str) -> HttpResponse:
    if channel := _own(request).filter(key=key).first():
        connecting.remove(channel)
    return redirect("notifications:channels")


@for_masters
@sensitive_post_parameters("webhook")
def groups(request: HttpRequest, master: Membership) -> HttpResponse:
    if "ticket" in request.GET:
        return _follow(request, master)
    campaign = master.campaign
    form = WebhookForm(**posted(request))
    if form.is_valid():
        address, name = form.cleaned_data["webhook"], form.cleaned_data["name"]
        with shown_on(form):
            connecting.connect_group(master, Channel.Kind.DISCORD, address, name, get_language())
            messages.success(request, _("Done."))
            return redirect(campaign.url("notifications:groups"))
    context = {
        "campaign": campaign,
        "channels": Channel.objects.filter(campaign=campaign).select_related("campaign"),
        "form": form,
        **_telegram(request, master),
    }
    return render(request, "notifications/groups.html", context, status=status_of(form))


@for_masters
@require_POST
def link_group(request: HttpRequest, master: Membership) -> HttpResponse:
    linking.issue_for_group(master)
    return redirect(master.campaign.url("notifications:groups"))


@for_masters
def group_topics(request: HttpRequest, master: Membership, key: str) -> HttpResponse:
    group = get_object_or_404(Channel, campaign=master.campaign, key=key)
    form = GroupForm(group, **posted(request))
    return act_page(
        request,
        form,
        lambda topics, language: connecting.choose(group, form.offered, topics, language, master),
        title=str(group),
        about=_("The club's chat"),
        back=group.page_url,
        button=_("Save"),
    )


@for_masters
@require_POST
def remove_group(request: HttpRequest, master: Membership, key: str) -> HttpResponse:
    if group := Channel.objects.filter(campaign=master.campaign, key=key).first():
        connecting.remove(group, master)
    return redirect(master.campaign.url("notifications:groups"))
