"""In a campaign that was loaded from a file, an honour bears its holder's name and no account."""

from django.db.models import Q

from accounts.models import User
from campaign.core.models import Membership
from campaign.core.registry import SeatChange
from campaign.gazette.models import Honour


def follow_seat(seat: Membership, change: SeatChange) -> None:
    """Whoever returns to his own seat gets his honours back, as he does his battles."""
    if change is not SeatChange.TAKEN_OVER:
        return
    campaign, name = seat.campaign, str(seat.user)
    # If a seat still bears that name, he is a namesake who took another.
    if not campaign.seats.filter(former_name=name).exists():
        campaign.honours.filter(former_name=name).update(user=seat.user, former_name="")


def erase_name(user: User) -> None:
    seats = Membership.objects.filter(Q(user=user) | Q(former_holders__user=user))
    honours = Honour.objects.filter(campaign__in=seats.values("campaign"))
    honours.filter(former_name__in=[str(user), *user.names]).update(former_name="")
