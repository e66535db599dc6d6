"""The language and time zone in which a user reads."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils import timezone, translation

from accounts.models import User
from accounts.zones import known_zones


def language_of(user: User) -> str:
    return user.language or user.browser_language or settings.LANGUAGE_CODE


def zone_of(user: User) -> str:
    zone = user.time_zone or user.browser_time_zone
    return zone if zone in known_zones() else settings.TIME_ZONE


@contextmanager
def as_reader(user: User) -> Iterator[None]:
    """Render for this user outside his own request, as for a mail."""
    with translation.override(language_of(user)), timezone.override(zone_of(user)):
        yield
