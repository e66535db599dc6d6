"""Where a side that joins a campaign under way begins."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.core.refusals import Refusal
from campaign.readers.maps.draft import MapDraft
from campaign.setup import starts


@dataclass(frozen=True, kw_only=True)
class Landing:
    """What the master chose, by keys. The site chooses whatever is empty."""

    capital: str = ""
    provinces: int = 1
    race: str = ""


def land_for(draft: MapDraft, landing: Landing, closed: Collection[str]) -> list[str]:
    """The capital, then the provinces nearest to it that are free or have the same owner."""
    places = draft.provinces
    closed = {*closed, *(key for key, each in places.items() if each.capital and each.owner)}
    capital = landing.capital or starts.remotest(draft, closed)
    if capital is None:
        raise Refusal(_("No free land is left. Choose a capital in another side's land."))
    if capital in closed or capital not in places:
        raise Refusal(_("That province is a capital, or has troops or a fight in it."))
    owners, land = {None, places[capital].owner}, [capital]
    for here in land:
        if len(land) >= landing.provinces:
            break
        land += [
            there
            for there in places[here].borders
            if there not in land and there not in closed and places[there].owner in owners
        ]
    land = land[: landing.provinces]
    kept = {each.owner for key, each in places.items() if key not in land}
    if places[capital].owner and places[capital].owner not in kept:
        raise Refusal(_("That would take all of another side's land."))
    return land
