"""A benched player keeps his seat and his orders, but is given no games."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.core import audit
from campaign.core.fields import new_key
from campaign.core.locking import acting, require_not_ended, touch, wake
from campaign.core.models import Membership
from campaign.core.refusals import Refusal
from campaign.notifications.actions import Message, notify
from campaign.notifications.topics import Topic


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
    notify(seat.campaign, [seat], Topic.DRAWN, f"bench:{new_key()}", _message)


def _message(seat: Membership) -> Message:
    if seat.benched_at is None:
        subject, line = _("You are off the bench"), _("You can be drawn for battles again.")
    elif seat.is_benched_by_master:
        subject = _("You are on the bench")
        line = _("You are given no games until a master takes you off the bench.")
    else:
        subject = _("You are on the bench")
        line = _("You have not come for a while, so others play your battles. Any visit ends this.")
    url = seat.campaign.get_absolute_url()
    return Message(subject=subject, lines=(line,), url=url, action=_("Open the campaign"))
