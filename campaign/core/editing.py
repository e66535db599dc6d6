from campaign.core.audiences import rebuild_views
from campaign.core.locking import touch, wake
from campaign.core.models import Campaign
from campaign.core.rulesets import ruleset_of


def edited(campaign: Campaign) -> None:
    """Call this under the lock after changing the true state or the settings by hand."""
    ruleset_of(campaign).after_edit(campaign)
    rebuild_views(campaign)
    touch(campaign)
    wake(campaign)
