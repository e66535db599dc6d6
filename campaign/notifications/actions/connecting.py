"""Connecting a person's chats and browsers and a campaign's groups, and switching them off."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from campaign.core import audit
from campaign.core.fields import new_key
from campaign.core.locking import acting, locked, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.notifications.actions.telling import notify, queue_posts
from campaign.notifications.message import Message, one_line
from campaign.notifications.models import Channel, Mail
from campaign.notifications.rendering import as_its_reader
from campaign.notifications.topics import Topic

MOST_CHANNELS = 10
LONGEST_NAME = 80


def connect_own(user: User, kind: str, address: str, name: str, **keys: str) -> Channel:
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        # A chat or a browser is one person's, so nobody reads the news of whoever had it before.
        same = Channel.objects.filter(kind=kind, address=address, campaign=None)
        same.exclude(user=user).delete()
        channel = _connect({"user": user}, kind, address, name, keys=keys)
        with as_its_reader(channel):
            _greet(channel, _("Your notifications will come here"), reverse("notifications:inbox"))
        return channel


def connect_group(master: Membership, kind: str, address: str, name: str, language: str) -> Channel:
    with acting(master, as_master=True) as campaign:
        group = _connect({"campaign": campaign}, kind, address, name, language=language)
        audit.log(master, gettext_noop("Connected the group %(name)s"), name=group)
        with as_its_reader(group):
            subject = _("The campaign's public news will come here")
            _greet(group, subject, campaign.get_absolute_url())
        wake(campaign)  # It may now have a group to remind.
        return group


def _connect(owner: dict[str, Any], kind: str, address: str, name: str, **fields: Any) -> Channel:
    """Connecting the same address again keeps its topics."""
    name = one_line(name)[:LONGEST_NAME]
    channels = Channel.objects.filter(**owner)
    channels.filter(kind=kind, name=name).exclude(off_at=None).delete()  # This one replaces it.
    if channels.exclude(kind=kind, address=address).count() >= MOST_CHANNELS:
        raise Refusal(too_many_text())
    fields |= {"name": name, "free_at": timezone.now(), "failures": 0, "error": ""}
    channel, _is_new = Channel.objects.update_or_create(fields, kind=kind, address=address, **owner)
    return channel


def too_many_text() -> str:
    return _("No more than %(count)s can be connected. Remove one first.") % {
        "count": MOST_CHANNELS
    }


def _greet(channel: Channel, subject: str, url: str) -> None:
    """Shows at once whether the channel works."""
    greeting = Mail(
        campaign=channel.campaign,
        user=channel.user,
        channel=channel,
        cause=f"greeting:{new_key()}",
        message=vars(Message(subject=subject, url=url, action="")),
    )
    queue_posts([greeting])


def choose(
    channel: Channel,
    offered: Collection[str],
    wanted: Collection[str],
    language: str = "",
    master: Membership | None = None,
) -> None:
    with acting(master, as_master=True) if master else transaction.atomic():
        muted = sorted({*channel.muted, *offered} - set(wanted))
        Channel.objects.filter(pk=channel.pk).update(muted=muted, language=language)
        if master:
            audit.log(master, gettext_noop("Changed what the group %(name)s gets"), name=channel)
            wake(master.campaign)


def remove(channel: Channel, master: Membership | None = None) -> None:
    with acting(master, as_master=True, even_archived=True) if master else transaction.atomic():
        count, _kinds = Channel.objects.filter(pk=channel.pk).delete()
        if master and count:
            audit.log(master, gettext_noop("Removed the group %(name)s"), name=channel)


def switch_off(mail: Mail, reason: str) -> None:
    """The service has refused this post's channel for good. Its address is of no more use."""
    channel = mail.channel
    assert channel is not None
    with (
        suppress(Campaign.DoesNotExist),
        locked(mail.campaign_id) if mail.campaign_id else transaction.atomic() as campaign,
    ):
        if not Channel.objects.filter(pk=channel.pk).update(
            off_at=timezone.now(), address="", keys={}, error=reason
        ):
            return
        Mail.objects.filter(pk=mail.pk).update(status=Mail.Status.DROPPED, error=reason)
        Mail.objects.waiting().filter(channel=channel).update(status=Mail.Status.DROPPED)
        if campaign:
            _tell_owner(campaign, channel, reason)


def _tell_owner(campaign: Campaign, channel: Channel, reason: str) -> None:
    def compose(seat: Membership) -> Message:
        return Message(
            subject=off_text(channel),
            lines=(_("The service refused it: %(reason)s") % {"reason": reason},),
            url=channel.page_url,
            action=_("Connect it again"),
        )

    seats = campaign.seats.active()
    owners = seats.filter(user=channel.user_id) if channel.user_id else seats.masters()
    notify(campaign, owners, Topic.CAMPAIGN, f"switched-off:{channel.key}", compose)


def off_text(channel: Channel) -> str:
    return _("Switched off: %(name)s") % {"name": channel}
