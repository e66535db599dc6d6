"""What each page could overwrite, as a token. A form that brings back an old one is stale."""

from collections.abc import Callable

from django.utils.crypto import salted_hmac

from campaign.core.models import Campaign
from campaign.core.setting_groups import BATTLE_FIELDS, PEOPLE_FIELDS, SCHEDULE_FIELDS
from campaign.map.models import Realm, Regiment

Stamp = Callable[[Campaign], str]

GENERAL_FIELDS = ("name", "description", *BATTLE_FIELDS, *PEOPLE_FIELDS)
PROVINCE_FIELDS = ("name", "owner", "terrain", "income", "fort", "capital", "invasion")
_ARMY = ("army", "army__name", "army__province", "army__hidden", "pk", "unit", "count", "items")


def _token(*values: object) -> str:
    return salted_hmac("setup.stamp", repr(values), algorithm="sha256").hexdigest()


def sides(campaign: Campaign) -> str:
    return _token(*campaign.sides.values_list("pk", "name", "colour", "emblem", "is_automated"))


def schedule(campaign: Campaign) -> str:
    own = [getattr(campaign, name) for name in SCHEDULE_FIELDS]
    return _token(own, *campaign.holidays.order_by("pk").values_list())


def rules(campaign: Campaign) -> str:
    return _token(campaign.rules, [getattr(campaign, name) for name in GENERAL_FIELDS])


def realms(campaign: Campaign) -> str:
    return _token(*Realm.objects.filter(side__campaign=campaign).values_list())


def lists(campaign: Campaign) -> str:
    return _token(*campaign.races.values_list(), *campaign.units.values_list())


def muster(campaign: Campaign) -> str:
    """All armies, and all that a roster names."""
    regiments = Regiment.objects.filter(army__campaign=campaign).values_list(*_ARMY)
    provinces = campaign.provinces.order_by("pk").values_list("pk", "name")
    return _token(*regiments, *provinces, sides(campaign), lists(campaign), realms(campaign))


def province(key: str) -> Stamp:
    return lambda campaign: _token(
        *campaign.provinces.filter(key=key).values_list(*PROVINCE_FIELDS)
    )


def army(key: str) -> Stamp:
    return lambda campaign: _token(
        *Regiment.objects.filter(army__campaign=campaign, army__key=key).values_list(*_ARMY)
    )
