"""What friendlies ask of players."""

from collections.abc import Iterator, Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.core.models import Campaign, Membership
from campaign.core.models.sides import name_seats
from campaign.core.queries import built_once
from campaign.core.registry import Duty, Group, Link
from campaign.friendlies.models import Friendly
from campaign.friendlies.news import proposal_text


def duties(campaign: Campaign, seats: Sequence[Membership]) -> Iterator[Duty]:
    if not campaign.has_friendlies:
        return
    wanted, url = {seat.pk: seat for seat in seats}, campaign.url("friendlies:list")
    proposed = list(_proposed_to(campaign.pk, *wanted))
    name_seats(proposed, "host", "guest")
    for friendly in proposed:
        for seat in (wanted.get(friendly.host_id), wanted.get(friendly.guest_id)):
            if seat and not friendly.answer_of(seat):
                yield Duty(
                    seat=seat,
                    key=f"friendly:{friendly.key}",
                    title=proposal_text(friendly, seat),
                    url=url,
                    icon="handshake",
                    since=friendly.proposed_at,
                    due=None,  # Nobody owes a friendly, so nobody is reminded of one.
                )


@built_once
def _proposed_to(campaign_id: int, *seat_ids: int) -> QuerySet[Friendly]:
    theirs = Q(host__in=seat_ids) | Q(guest__in=seat_ids)
    return Friendly.objects.proposed().filter(theirs, campaign=campaign_id)


def links(seat: Membership) -> Iterator[Link]:
    campaign = seat.campaign
    has_battles = seat.role != Membership.Role.SPECTATOR and not campaign.is_in_setup
    if campaign.has_friendlies and has_battles:
        url = campaign.url("friendlies:list")
        yield Link(label=_("Friendlies"), url=url, icon="handshake", order=26, group=Group.BATTLES)
