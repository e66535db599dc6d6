from django import template

from campaign.core.models import Campaign

register = template.Library()

MOST_LISTED = 4


@register.simple_tag
def public_campaigns() -> list[Campaign]:
    """For the site's front page: the newest that have something to read, running ones first."""
    public = Campaign.objects.filter(has_public_page=True, archived_at=None)
    started = public.exclude(status=Campaign.Status.SETUP).order_by("-created_at", "-pk")
    return sorted(started, key=lambda campaign: campaign.has_ended)[:MOST_LISTED]
