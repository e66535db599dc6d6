from django.apps import apps
from django.test import TestCase

from campaign.core.models import CampaignRow
from campaign.setup.actions import archiving
from tests.support.cast import make_user


def left_after_deleting(campaign, media):
    """Archive and delete a campaign. Gives the tables and uploads that still hold any of it."""
    archiving.archive(campaign.seats.masters().first(), "It is over")
    with TestCase.captureOnCommitCallbacks(execute=True):
        archiving.delete(make_user("Owner", is_superuser=True), campaign)
    models = [model for model in apps.get_models() if issubclass(model, CampaignRow)]
    left = [m for m in models if m.objects.filter(**{m.campaign_path: campaign.pk}).exists()]
    return left + [path for path in media.rglob("*") if path.is_file()]
