"""What each page could overwrite, as a token. A form that brings back an old one is stale."""

from collections.abc import Callable

from campaign.core.forms import fingerprint
from campaign.core.models import Campaign
from campaign.core.setting_groups import BATTLE_FIELDS, PEOPLE_FIELDS, SCHEDULE_FIELDS
from campaign.map.models import Realm, Regiment

Stamp = Callable[[Campaign], str]

GENERAL_FIELDS = ("name", "description", *BATTLE_FIELDS, *PEOPLE_FIELDS)
PROVINCE_FIELDS = ("name", "owner", "terrain", "income", "fort", "capital", "invasion")
_ARMY = ("army", "army__name", "army__province", "army__hidden", "pk", "unit", "count", "items")


def sides(campaign: Campaign) -> str:
    return fingerprint(
        *campaign.sides.values_list("pk", "name", "colour", "emblem", "is_automated")
    )


def schedule(campaign: Campaign) -> str:
    own = [getattr(campaign, name) for name in SCHEDULE_FIELDS]
    return fingerprint(own, *campaign.holidays.order_by("pk").values_list())


def rules(campaign: Campaign) -> str:
    return fingerprint(campaign.rules, [getattr(campaign, name) for name in GENERAL_FIELDS])


def realms(campaign: Campaign) -> str:
    return fingerprint(*Realm.objects.filter(side__campaign=campaign).values_list())


def lists(campaign: Campaign) -> str:
    return fingerprint(*campaign.races.values_list(), *campaign.units.values_list())


def muster(campaign: Campaign) -> str:
    """All armies, and all that a roster names."""
    regiments = Regiment.objects.filter(army__campaign=campaign).values_list(*_ARMY)
    provinces = campaign.provinces.order_by("pk").values_list("pk", "name")
    return fingerprint(*regiments, *provinces, sides(campaign), lists(campaign), realms(campaign))


def province(key: str) -> Stamp:
    return lambda campaign: fingerprint(
        *campaign.provinces.filter(key=key).values_list(*PROVINCE_FIELDS)
    )


def army(key: str) -> Stamp:
    return lambda campaign: fingerprint(
        *Regiment.objects.filter(army__campaign=campaign, army__key=key).values_list(*_ARMY)
    )
