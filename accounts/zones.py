"""Time zones, by the names of their cities."""

import zoneinfo
from functools import cache

from babel.dates import get_timezone_location

AREAS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "UTC")


@cache
def known_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones())


def city(zone: str, language: str) -> str:
    if zone == "UTC" or zone not in known_zones():
        return zone
    return get_timezone_location(zoneinfo.ZoneInfo(zone), locale=language, return_city=True)


@cache
def _zones_by_city(language: str) -> dict[str, str]:
    return {city(zone, language): zone for zone in sorted(known_zones()) if zone.startswith(AREAS)}


def zone_choices(language: str, current: str) -> list[tuple[str, str]]:
    """Each city once. Some have two names for their zone, so `current` takes its city's place."""
    zones = _zones_by_city(language) | ({city(current, language): current} if current else {})
    return [(zone, name) for name, zone in sorted(zones.items())]
