from django.db.models import QuerySet

from campaign.core.models import Campaign, Side


def unmanned_sides(campaign: Campaign) -> QuerySet[Side]:
    manned = campaign.seats.active().filter(side__isnull=False).values("side")
    return campaign.sides.exclude(pk__in=manned)


def automated_sides(campaign: Campaign) -> set[str]:
    """Keys of the sides that the site plays: those marked so, for as long as they are unmanned."""
    sides = unmanned_sides(campaign).filter(is_automated=True, is_out=False)
    return set(sides.values_list("key", flat=True))
