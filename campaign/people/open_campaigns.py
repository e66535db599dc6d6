"""The campaigns that a person may apply to."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import User
from campaign.core.models import Campaign
from campaign.people.models import Application

LISTED_CAMPAIGNS = 50


def open_to(user: User) -> QuerySet[Campaign]:
    his = user.seats.active().values("campaign")
    return campaigns_taking_applications().exclude(pk__in=his).order_by("-pk")


def with_applications(
    user: User, campaigns: Iterable[Campaign]
) -> list[tuple[Campaign, Application | None]]:
    applications = {each.campaign_id: each for each in user.applications.all()}
    return [(campaign, applications.get(campaign.pk)) for campaign in campaigns]


def campaigns_taking_applications() -> QuerySet[Campaign]:
    return Campaign.objects.filter(takes_applications=True, archived_at=None).exclude(
        status=Campaign.Status.ENDED
    )
