"""The masters' relay. It changes a letter's status, and never its words."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.diplomacy import news
from campaign.diplomacy.access import waiting_for
from campaign.diplomacy.models import Letter


def pass_on(master: Membership, keys: Iterable[str]) -> int:
    """Deliver these letters, and say how many of them were still waiting."""
    with acting(master, as_master=True) as campaign:
        letters = waiting_for(master).filter(key__in=keys)
        for letter in letters:
            letter.status, letter.delivered_at = Letter.Status.DELIVERED, timezone.now()
            letter.save(update_fields=["status", "delivered_at"])
            news.tell_delivered(campaign, letter)
            audit.log(master, gettext_noop("Passed on a letter: %(route)s"), route=letter.route)
        news.dismiss_relayed(campaign, letters)
        return len(letters)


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
