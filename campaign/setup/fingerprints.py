"""Fingerprints of what each page can overwrite. A form that sends an old one is refused."""

from collections.abc import Callable

from campaign.core.forms import fingerprint
from campaign.core.models import Campaign
from campaign.core.setting_groups import GENERAL_FIELDS, SCHEDULE_FIELDS
from campaign.map.words import words_of
from campaign.setup.wizards import map_wizard_of

Fingerprint = Callable[[Campaign], str]


def sides(campaign: Campaign) -> str:
    return fingerprint(
        *campaign.sides.values_list("pk", "name", "colour", "emblem", "is_automated")
    )


def schedule(campaign: Campaign) -> str:
    own = [getattr(campaign, name) for name in SCHEDULE_FIELDS]
    return fingerprint(own, campaign.rules, *campaign.holidays.order_by("pk").values_list())


def rules(campaign: Campaign) -> str:
    return fingerprint(campaign.rules, [getattr(campaign, name) for name in GENERAL_FIELDS])


def words(campaign: Campaign) -> str:
    own = words_of(campaign)
    return fingerprint(own.game, own.briefing, own.club_rules, sorted(own.terrains.items()))


def province(key: str) -> Fingerprint:
    return lambda campaign: fingerprint(
        *campaign.provinces.filter(key=key).values_list(*map_wizard_of(campaign).province_fields)
    )
