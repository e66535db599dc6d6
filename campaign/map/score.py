"""What the masters have added to the sides' scores (P55)."""

from django.db.models import QuerySet, Sum

from campaign.core.models import Campaign
from campaign.map.models import ScoreAward


def awards_of(campaign: Campaign) -> QuerySet[ScoreAward]:
    """The awards that no roll-back has undone."""
    return ScoreAward.objects.filter(side__campaign=campaign, turn__superseded_at=None)


def awarded(campaign: Campaign) -> dict[str, int]:
    """Their sum for each side that has any, by its key."""
    return dict(awards_of(campaign).order_by().values_list("side__key").annotate(Sum("score")))
