from django.utils import timezone

from campaign.core.models import Campaign


def arguments(cast):
    shelved = Campaign.objects.create(
        name="Shelved", ruleset="provinces", status="ended", archived_at=timezone.now()
    )
    return {"setup:delete_for_good": {"key": shelved.key}}
