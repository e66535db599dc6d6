"""The masters' relay. It changes a letter's status, and never its words."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting, wake
from campaign.core.models import Campaign, Membership
from campaign.core.refusals import Refusal
from campaign.diplomacy import news
from campaign.diplomacy.access import waiting_for
from campaign.diplomacy.models import Letter, Offer


def pass_on(master: Membership, keys: Iterable[str]) -> int:
    """Deliver these letters, and say how many of them were still waiting."""
    with acting(master, as_master=True) as campaign:
        letters = waiting_for(master).filter(key__in=keys)
        for letter in letters:
            _deliver(campaign, letter)
            audit.log(master, gettext_noop("Passed on a letter: %(route)s"), route=letter.route)
        news.dismiss_relayed(campaign, letters)
        if Offer.objects.filter(letter__in=[letter.pk for letter in letters]).exists():
            wake(campaign)  # the site may play the side that is to answer
        return len(letters)


def pass_on_overdue(campaign: Campaign, now: datetime) -> datetime | None:
    """Under the lock: deliver the letters that have waited their time, and say when more will."""
    if campaign.letters_wait_hours is None or campaign.archived_at:
        return None
    wait = timedelta(hours=campaign.letters_wait_hours)
    waiting = Letter.objects.filter(thread__campaign=campaign, status=Letter.Status.WAITING)
    letters = list(waiting.select_related("thread", "sender").order_by("pk"))
    if overdue := [letter for letter in letters if letter.written_at + wait <= now]:
        for letter in overdue:
            _deliver(campaign, letter)
            template = gettext_noop("Passed on a letter: %(route)s")
            audit.log_as_site(campaign, template, route=letter.route)
        news.dismiss_relayed(campaign, overdue)
    return min((each.written_at + wait for each in letters if each not in overdue), default=None)


def _deliver(campaign: Campaign, letter: Letter) -> None:
    letter.status, letter.delivered_at = Letter.Status.DELIVERED, timezone.now()
    letter.save(update_fields=["status", "delivered_at"])
    news.tell_delivered(campaign, letter)


def send_back(master: Membership, keys: Iterable[str], reason: str) -> int:
    if not reason.strip():
        raise Refusal(_("Tell the sender why the letter is returned."))
    with acting(master, as_master=True) as campaign:
        letters = waiting_for(master).filter(key__in=keys)
        for letter in letters:
            letter.status, letter.return_reason = Letter.Status.RETURNED, reason
            letter.save(update_fields=["status", "return_reason"])
            news.tell_returned(campaign, letter)
            # A playing master reads the log too, and the letter may have been for his side.
            if campaign.masters_may_play:
                audit.log(master, gettext_noop("Returned a letter"))
            else:
                text = gettext_noop("Returned a letter: %(route)s")
                audit.log(master, text, reason, route=letter.route)
        news.dismiss_relayed(campaign, letters)
        return len(letters)
