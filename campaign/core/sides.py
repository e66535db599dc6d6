from collections.abc import Mapping
from typing import Protocol

from campaign.core import heraldry
from campaign.core.models import Campaign, Side
from campaign.rules.errors import RuleError, gettext_noop

# Each has an emblem of its own. A campaign that was stored or exported with more keeps them.
MOST_SIDES = len(heraldry.EMBLEMS)


class SideLook(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def colour(self) -> str | None: ...
    @property
    def emblem(self) -> str | None: ...


def require_room(campaign: Campaign, newcomers: int) -> None:
    if campaign.sides.count() + newcomers > MOST_SIDES:
        raise RuleError(gettext_noop("A campaign can have up to %(most)s sides."), most=MOST_SIDES)


def create_sides(campaign: Campaign, entries: Mapping[str, SideLook]) -> dict[str, Side]:
    """A scenario's sides. A colour or emblem that is missing or unknown gets the next free one."""
    require_room(campaign, len(entries))
    colours = [c for c in heraldry.COLOURS if all(c != e.colour for e in entries.values())]
    emblems = [m for m in heraldry.EMBLEMS if all(m != e.emblem for e in entries.values())]
    sides = []
    for key, entry in entries.items():
        colour = (entry.colour or "").lower()
        if heraldry.safe_colour(colour) != colour:
            colour = colours.pop(0) if colours else heraldry.COLOURS[0]
        emblem = entry.emblem or ""
        if emblem not in heraldry.EMBLEMS:
            emblem = emblems.pop(0) if emblems else heraldry.EMBLEMS[0]
        name = (entry.name or key)[:80]
        sides.append(Side(campaign=campaign, key=key, name=name, colour=colour, emblem=emblem))
    return {side.key: side for side in Side.objects.bulk_create(sides)}


def sides_of(campaign: Campaign) -> dict[str, Side]:
    """The campaign's sides by key, the oldest first."""
    return {side.key: side for side in Side.objects.filter(campaign=campaign)}
