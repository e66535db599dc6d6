"""Linking a Telegram chat by a one-time link.

The bot listens, by long polling, only while a link is open. So it needs no public address, and
at other times holds no thread.
"""

import logging
import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from campaign.core.locking import acting
from campaign.core.models import Campaign, Membership
from campaign.core.queue import enqueue
from campaign.core.refusals import Refusal
from campaign.notifications.actions import connecting, couriers
from campaign.notifications.actions.posting import EXCHANGES
from campaign.notifications.models import Channel, Courier, Ticket
from campaign.notifications.transports import telegram
from campaign.notifications.transports.post import Undelivered

logger = logging.getLogger(__name__)

LISTEN_TASK = "notifications.listen"
VALID_FOR = timedelta(minutes=15)
POLL_SECONDS = 10  # A worker that is told to stop waits for this.
MOST_UPDATES = 50
_START = re.compile(r"/start(?:@\w+)?\s+([0-9a-f]{32})\s*")


def issue_own(user: User) -> None:
    with transaction.atomic():
        _issue(user, None)


def issue_for_group(master: Membership) -> None:
    with acting(master, as_master=True):
        assert master.user is not None
        _issue(master.user, master)


def _issue(user: User, master: Membership | None) -> None:
    """Any earlier link for the same purpose stops working."""
    if not settings.TELEGRAM_TOKEN:
        raise Refusal(_("This site has no Telegram bot. Its owner can set one up."))
    owner: dict[str, Any] = {"campaign": master.campaign_id} if master else {"user": user}
    if Channel.objects.filter(**owner).count() >= connecting.MOST_CHANNELS:
        raise Refusal(connecting.too_many_text())
    now = timezone.now()
    # While another link is open the bot is busy listening, and could not be asked its name.
    bot = Ticket.objects.open(now).exclude(bot="").values_list("bot", flat=True).first()
    Ticket.objects.filter(user=user, master=master).delete()
    Ticket.objects.create(
        user=user, master=master, language=get_language(), bot=bot or "", expires_at=now + VALID_FOR
    )
    enqueue(LISTEN_TASK)


def queue_listening(now: datetime) -> None:
    if _can_listen(now):
        enqueue(LISTEN_TASK)


def _can_listen(now: datetime) -> bool:
    return bool(
        settings.TELEGRAM_TOKEN
        and Ticket.objects.open(now).exists()
        and couriers.is_free(Courier.Job.LISTENING, now)
    )


def listen() -> None:
    """One poll. The sweep queues the next."""
    now = timezone.now()
    if not _can_listen(now):
        return
    seconds = 3 * EXCHANGES * settings.CHANNEL_TIMEOUT + POLL_SECONDS
    ours = couriers.hire(Courier.Job.LISTENING, now, now + timedelta(seconds=seconds))
    if ours is None:
        return
    tickets = Ticket.objects.open(now)
    try:
        if tickets.filter(bot="").exists():
            tickets.update(bot=telegram.own_name(), error="")
        if updates := telegram.updates(MOST_UPDATES, POLL_SECONDS):
            for update in updates:
                _hear(update.get("message", {}))
            # Only now, so that a crash loses none. One heard twice finds its ticket spent.
            telegram.confirm(updates[-1]["update_id"])
    except Undelivered as error:
        logger.warning("Could not listen to Telegram: %s", error)
        tickets.update(error=str(error))
        # The pause does not grow: somebody is waiting, and his link soon expires anyway.
        ours.update(free_at=timezone.now() + couriers.SHORTEST_PAUSE)
    else:
        if (troubled := tickets.exclude(error="")).exists():
            troubled.update(error="")
        couriers.release(ours)


@transaction.atomic
def _hear(message: dict[str, Any]) -> None:
    found = _START.fullmatch(message.get("text", ""))
    ticket = found and Ticket.objects.open(timezone.now()).filter(token=found[1]).first()
    if not ticket or not ticket.user.is_active:
        return
    chat, master = message["chat"], ticket.master
    is_private = chat["type"] == "private"
    if master and is_private:
        return  # He has yet to pick the group.
    kind, address = Channel.Kind.TELEGRAM, str(chat["id"])
    # He may have lost his rights, or his room, since he made the link.
    with suppress(Refusal, Campaign.DoesNotExist):
        if master and master.user_id == ticket.user_id:
            connecting.connect_group(master, kind, address, chat.get("title", ""), ticket.language)
        elif is_private:
            connecting.connect_own(ticket.user, kind, address, chat.get("first_name", ""))
    # A person's own link that was shown to a group is spent too, and links nothing.
    ticket.delete()
