from django.db.models import Exists, OuterRef, QuerySet

from campaign.core.models import Campaign, Side
from campaign.core.models.sides import seen_since
from campaign.core.rulesets import turn_ruleset_of


def unmanned_sides(campaign: Campaign) -> QuerySet[Side]:
    manned = campaign.seats.active().filter(side__isnull=False).values("side")
    return campaign.sides.exclude(pk__in=manned)


def forsaken_sides(campaign: Campaign) -> QuerySet[Side]:
    """The sides that the site took over as idle, and to which no player has come back."""
    if campaign.idle_turns is None:
        return campaign.sides.none()
    is_back = seen_since(OuterRef("forsaken_at"))
    returned = campaign.seats.present().filter(is_back, side=OuterRef("pk"))
    return campaign.sides.filter(~Exists(returned), forsaken_at__isnull=False, is_out=False)


def automated_sides(campaign: Campaign) -> set[str]:
    """Keys of the sides that the site plays: forsaken ones, and marked ones with no player."""
    sides = unmanned_sides(campaign).filter(is_automated=True, is_out=False)
    return set((sides | forsaken_sides(campaign)).values_list("key", flat=True))


def awaited_sides(campaign: Campaign) -> set[str]:
    """Keys of the sides whose Ready an early resolution waits for."""
    sides = campaign.sides.filter(is_out=False)
    # At a live event the master gives the orders of those who have no phone.
    by_hand = campaign.schedule == Campaign.Schedule.MANUAL
    is_live = by_hand and turn_ruleset_of(campaign).masters_give_orders
    if campaign.idle_turns is not None and not is_live:
        sides = sides.filter(pk__in=campaign.seats.present().values("side"))
    return set(sides.values_list("key", flat=True)) - automated_sides(campaign)
