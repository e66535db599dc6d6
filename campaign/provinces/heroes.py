"""The names that players give their heroes.

A name is written against the turn in which it was given. A page about a turn reads the names that
were given by then, so a later one changes no record. A roll-back opens a new row for its turn,
which comes after all the others, so every name outlives it.
"""

from campaign.core.models import Campaign, Turn
from campaign.provinces.models import HeroName


def hero_names(campaign: Campaign, turn: Turn | None = None) -> dict[str, str]:
    """By regiment, in that turn or else now. Look up only regiments that the reader may see."""
    given = HeroName.objects.filter(turn__campaign=campaign)
    if turn is not None:
        given = given.filter(turn__lte=turn.pk)
    latest = dict(given.order_by("turn_id").values_list("regiment", "name"))
    return {regiment: name for regiment, name in latest.items() if name}


def with_name(unit: str, name: str | None) -> str:
    """What to call a regiment of this unit type."""
    return f"{name} ({unit})" if name else unit
