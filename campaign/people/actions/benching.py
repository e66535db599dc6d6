"""A benched player keeps his seat and his orders, but is given no games."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.locking import acting, require_not_ended, touch, wake
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.people import news


def set_benched(master: Membership, seat: Membership, is_benched: bool, reason: str) -> None:
    """Only a master ends a master's benching. The player's unplayed battles are drawn again."""
    with acting(master, as_master=True) as campaign:
        require_not_ended(campaign)
        players = campaign.seats.active().exclude(role=Membership.Role.SPECTATOR)
        held = players.filter(pk=seat.pk, user=seat.user_id).first()
        if held is None:
            raise Refusal(_("Only someone who plays can be benched."))
        if held.is_benched_by_master == is_benched:
            return
        if is_benched:
            put_on_the_bench(held, timezone.now(), by_master=True)
            audit.log(master, gettext_noop("Benched %(person)s"), reason, person=held)
        else:
            held.benched_at, held.is_benched_by_master = None, False
            _store(held)
            audit.log(master, gettext_noop("Took %(person)s off the bench"), reason, person=held)
        wake(campaign)


def put_on_the_bench(seat: Membership, now: datetime, *, by_master: bool) -> None:
    """Runs under the lock."""
    seat.benched_at, seat.is_benched_by_master = now, by_master
    _store(seat)


def _store(seat: Membership) -> None:
    seat.save(update_fields=["benched_at", "is_benched_by_master"])
    touch(seat.campaign)
    news.tell_bench(seat)
