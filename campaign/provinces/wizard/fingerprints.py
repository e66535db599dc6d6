"""Fingerprints of what the unit lists' and armies' pages can overwrite."""

from campaign.core.forms import fingerprint
from campaign.core.models import Campaign
from campaign.map.models import Realm, Regiment
from campaign.map.world import rules_of
from campaign.setup.fingerprints import Fingerprint, sides

_OWN = ("name", "province", "hidden", "points")
_ARMY = ("army", "army__name", "army__province", "army__hidden", "pk", "unit", "count", "items")


def realms(campaign: Campaign) -> str:
    return fingerprint(*Realm.objects.filter(side__campaign=campaign).values_list())


def forces(campaign: Campaign) -> str:
    return fingerprint(realms(campaign), rules_of(campaign).starting_points)


def lists(campaign: Campaign) -> str:
    return fingerprint(*campaign.races.values_list(), *campaign.units.values_list())


def roster(campaign: Campaign) -> str:
    """Covers all armies, and everything that a roster can name."""
    regiments = Regiment.objects.filter(army__campaign=campaign).values_list(*_ARMY)
    provinces = campaign.provinces.order_by("pk").values_list("pk", "name")
    return fingerprint(*regiments, *provinces, sides(campaign), lists(campaign), realms(campaign))


def army(key: str) -> Fingerprint:
    return lambda campaign: fingerprint(
        *campaign.armies.filter(key=key, on_map=True).values_list(*_OWN),
        *Regiment.objects.filter(army__campaign=campaign, army__key=key).values_list(*_ARMY),
    )
