from campaign.core import registry
from campaign.core.locking import touch, wake
from campaign.core.models import Campaign


def edited(campaign: Campaign) -> None:
    """Call this under the lock after changing the true state or the settings by hand."""
    for follow in registry.after_edit:
        follow(campaign)
    touch(campaign)
    wake(campaign)
