from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.core.models import Membership
from campaign.invasions import league
from campaign.invasions.models import Invasion


def find_invasion(seat: Membership, key: str) -> Invasion:
    return get_object_or_404(seat.campaign.invasions.with_sides(), key=key)


def require_invasions(seat: Membership) -> None:
    if not league.has_invasions(seat.campaign) and not league.was_ever_invaded(seat.campaign):
        raise Http404
