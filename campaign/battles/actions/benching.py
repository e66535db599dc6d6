"""The site benches those who have stopped coming. Runs under the lock."""

from datetime import datetime, timedelta

from django.utils.translation import gettext_noop

from campaign.battles.models import Summons
from campaign.core import audit
from campaign.core.models import Campaign, Membership
from campaign.people.actions.benching import put_on_the_bench
from campaign.people.availability import Availability

# Nobody has missed a battle that he was told of only today.
_TIME_TO_NOTICE = timedelta(days=1)


def bench_the_absent(campaign: Campaign, now: datetime) -> None:
    if campaign.bench_after_days is None:
        return
    since = now - timedelta(days=campaign.bench_after_days)
    quiet = campaign.seats.present().filter(joined_at__lte=since).exclude(user__seen_at__gt=since)
    seats = [seat for seat in quiet if seat.side or not seat.is_master]
    if unseen := [seat for seat in seats if seat.last_sign <= since]:
        known = Availability(campaign, now + _TIME_TO_NOTICE)
        for seat in unseen:
            if not known.is_away(seat) and _has_missed_something(campaign, seat, now):
                put_on_the_bench(seat, now, by_master=False)
                template = gettext_noop("Benched %(person)s, who has stopped coming")
                audit.log_as_site(campaign, template, person=seat)


def _has_missed_something(campaign: Campaign, seat: Membership, now: datetime) -> bool:
    """A whole phase of orders, or a battle. A quiet spell of the campaign's own benches nobody."""
    seen = seat.last_sign
    battles = seat.parties.filter(
        is_unaware=False, battle__opened_at__gt=seen, battle__opened_at__lte=now - _TIME_TO_NOTICE
    )
    return (
        campaign.turns.played().filter(opened_at__gt=seen).exists()
        or Summons.objects.filter(
            seat=seat, answer=Summons.Answer.SILENT, drawn_at__gt=seen
        ).exists()
        or battles.exists()
    )
