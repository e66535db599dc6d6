from campaign.core.models import Campaign


def automated_sides(campaign: Campaign) -> set[str]:
    """Keys of the sides that the site plays: those marked so, for as long as they are unmanned."""
    manned = campaign.seats.active().filter(side__isnull=False).values("side")
    sides = campaign.sides.filter(is_automated=True, is_out=False).exclude(pk__in=manned)
    return set(sides.values_list("key", flat=True))
