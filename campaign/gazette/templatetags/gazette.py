from django import template

from campaign.core.models import Campaign, Membership
from campaign.gazette.people import Person

register = template.Library()


@register.simple_tag
def player_url(campaign: Campaign, seat: Membership) -> str:
    """The page of the seat's holder, or nothing while he has none."""
    return "" if campaign.is_in_setup else Person.of(seat).url(campaign)
