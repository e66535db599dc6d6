from django import template

from campaign.core.models import Campaign, Membership
from campaign.gazette.people import Person

MOST_LISTED = 4

register = template.Library()


@register.simple_tag
def player_url(campaign: Campaign, seat: Membership) -> str:
    """The page of the seat's holder, or nothing while he has none."""
    return "" if campaign.is_in_setup else Person.of(seat).url(campaign)


@register.simple_tag
def public_campaigns() -> list[Campaign]:
    """For the site's front page: the newest that have something to read, running ones first."""
    public = Campaign.objects.filter(has_public_page=True, archived_at=None)
    started = public.exclude(status=Campaign.Status.SETUP).order_by("-created_at", "-pk")
    return sorted(started, key=lambda campaign: campaign.has_ended)[:MOST_LISTED]
