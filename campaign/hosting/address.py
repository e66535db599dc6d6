"""The address at which people reach the site."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "[::1]")


@dataclass(frozen=True)
class Address:
    url: str
    host: str
    secure: bool


def bracketed(host: str) -> str:
    """A host as it is written in a URL."""
    return f"[{host}]" if ":" in host else host


def parse_site_url(url: str) -> Address:
    given = "" if "@" in url else f"; it is {url!r}"  # there may be a password before an "@"
    refusal = ImproperlyConfigured(
        f"SITE_URL must look like https://war.example.org, with no path{given}."
    )
    try:
        parts = urlsplit(url.strip().rstrip("/"))
        port = f":{parts.port}" if parts.port else ""
        # Browsers send a Cyrillic domain in its ASCII form.
        host = bracketed((parts.hostname or "").encode("idna").decode())
    except ValueError:
        raise refusal from None
    if parts.scheme not in ("http", "https") or parts.path or parts.query:
        raise refusal
    if not re.fullmatch(r"[\w.-]+|\[.+\]", host):
        raise refusal
    return Address(f"{parts.scheme}://{host}{port}", host, secure=parts.scheme == "https")
