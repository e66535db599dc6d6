"""The sides' colours and emblems, as the map draws them."""

from campaign.core.models import Campaign, Side
from campaign.map.drawing import Livery


def livery_of(side: Side) -> Livery:
    return Livery(name=side.name, colour=side.colour, emblem=side.emblem)


def liveries_of(campaign: Campaign) -> dict[str, Livery]:
    return {side.key: livery_of(side) for side in campaign.sides.all()}
