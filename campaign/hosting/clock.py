"""A clock that jumps forward looks like an outage. When it is set back, the grace is undone."""

from collections import Counter, defaultdict
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.core import outages, registry
from campaign.core.locking import locked, touch, wake
from campaign.core.models import Campaign, Grace
from campaign.turns import news


def undo_false_graces(now: datetime) -> None:
    false = Grace.objects.filter(granted_at__gt=now + outages.CLOCK_TOLERANCE)
    for campaign_id in set(false.values_list("campaign", flat=True)):
        with locked(campaign_id) as campaign:
            graces = list(false.filter(campaign=campaign).order_by("-pk"))
            false.filter(campaign=campaign).delete()
            if graces and campaign.is_under_way:
                _put_back(campaign, graces, now)


def _put_back(campaign: Campaign, graces: list[Grace], now: datetime) -> None:
    # The latest grace leads back to the time of the one before it, and the first to the present.
    times = [*(grace.granted_at for grace in graces[1:]), now]
    for grace, back_to in zip(graces, times, strict=True):
        _undo(campaign, grace, back_to)
    campaign.paused_at = campaign.paused_at and min(campaign.paused_at, now)
    campaign.outage_since = campaign.grace_until = None
    campaign.save(update_fields=["paused_at", "outage_since", "grace_until"])
    news.tell_clock(
        campaign, lambda: _("The site's clock was wrong, and the deadlines have been put back")
    )
    touch(campaign)
    wake(campaign)


def _undo(campaign: Campaign, grace: Grace, now: datetime) -> None:
    originals = defaultdict(list)
    for before, after in grace.moves:
        originals[datetime.fromisoformat(after)].append(datetime.fromisoformat(before))
    still_open = Counter(outages.open_deadlines(campaign))
    # Deadlines come in a fixed order. If some have closed since, the rest get the latest time.
    in_order = {
        after: iter(befores if len(befores) == still_open[after] else [])
        for after, befores in originals.items()
    }

    def put_back(deadline: datetime) -> datetime:
        if deadline in originals:
            original = next(in_order[deadline], max(originals[deadline]))
            if original > now or original == deadline:
                return original
        # It was set by the wrong clock, or has really passed: it keeps the time that it was given.
        return now + (deadline - grace.granted_at) if deadline > grace.granted_at else deadline

    for move_deadlines in registry.postponers:
        move_deadlines(campaign, put_back)
