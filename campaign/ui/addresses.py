from functools import lru_cache

from django.conf import settings
from django.urls import get_script_prefix, reverse


def address_of(route: str, *args: object) -> str:
    """`reverse`, remembered: a page names dozens of addresses, and the next names the same."""
    return _reverse(route, tuple(map(str, args)), settings.ROOT_URLCONF, get_script_prefix())


@lru_cache(2048)
def _reverse(route: str, args: tuple[str, ...], urlconf: str, prefix: str) -> str:
    return reverse(route, urlconf, args)
