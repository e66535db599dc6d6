"""The addresses of the database, Redis and the mail server, as Django's settings.

An address may hold a password, so no message quotes it, and no parser's error is passed on.
"""

import re
from email.utils import quote
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address
from environ import Env

SQLITE, POSTGRES = "django.db.backends.sqlite3", "django.db.backends.postgresql"
SMTP = "django.core.mail.backends.smtp.EmailBackend"
SMTPS = "campaign.hosting.smtps.SmtpsBackend"
STARTTLS_PORTS = (25, 587)

# An "@" beyond the point where the host must end: a password has cut the address short.
_CUT_SHORT = re.compile(r"[^/]*//[^/?#]*(/[^?]*|\?[^=]*|#.*)@")
# In a database's address "#" is read as part of the password, and the name may hold an "@".
_DATABASE_CUT_SHORT = re.compile(r"[^/]*//[^/?]*(/[^?]*|\?[^=]*)@[^/]*/")


def _malformed(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} must look like {example}. In the user or password, write "
        "/ as %2F, # as %23, ? as %3F, @ as %40, [ as %5B, ] as %5D and % as %25."
    )


def database(url: str) -> dict[str, Any]:
    scheme = url.partition(":")[0].strip().lower()
    engine = Env.DB_SCHEMES.get(scheme, scheme)
    if engine not in (SQLITE, POSTGRES):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    refusal = _malformed("DATABASE_URL", "postgres://USER:PASSWORD@HOST:5432/NAME")
    if engine == POSTGRES and _DATABASE_CUT_SHORT.match(url):
        raise refusal
    try:
        config = dict(Env.db_url_config(url))
    except ValueError:
        raise refusal from None
    if not config["NAME"] and "service" not in config.get("OPTIONS", {}):
        raise refusal
    return config


def check_redis(url: str) -> None:
    from redis.connection import parse_url  # It takes megabytes, which an embedded site can spare.

    if not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    refusal = _malformed("REDIS_URL", "redis://:PASSWORD@HOST:6379/0")
    try:
        parse_url(url)
    except ValueError:
        raise refusal from None
    if _CUT_SHORT.match(url) or not re.fullmatch(r"/?\d*", urlsplit(url).path):
        raise refusal


def mail(url: str) -> dict[str, Any]:
    scheme = url.partition("://")[0]
    if scheme not in Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured(
            "EMAIL_URL must start with smtp+tls://, smtps://, smtp+ssl:// or smtp://."
        )
    refusal = _malformed("EMAIL_URL", "smtp+tls://USER:PASSWORD@HOST:587")
    try:
        config = dict(Env.email_url_config(url))
        host = (config["EMAIL_HOST"] or "").encode("idna")
    except ValueError:
        raise refusal from None
    if config["EMAIL_BACKEND"] != SMTP:
        return config
    if not host or b" " in host or _CUT_SHORT.match(url):
        raise refusal
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise ImproperlyConfigured(
            "EMAIL_URL must have only Latin letters, digits and punctuation in its user and "
            "password. Write a domain in its xn-- form."
        )
    starts_tls = config.get("EMAIL_USE_TLS")
    if starts_tls and config.get("EMAIL_USE_SSL"):
        raise ImproperlyConfigured("EMAIL_URL must ask for STARTTLS or for TLS, not for both.")
    if scheme == "smtps" and starts_tls and config["EMAIL_PORT"] not in STARTTLS_PORTS:
        config |= {"EMAIL_BACKEND": SMTPS, "EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config


def sender(text: str) -> str:
    """EMAIL_FROM as a header. A name with punctuation gets the quotes that it needs there."""
    text = text.strip()
    named = re.fullmatch(r"([^<>]*?)\s*(<[^<>]+>)", text)
    if named and re.search(r'[,:;@()\[\]\\"]', named[1]) and not re.fullmatch('".*"', named[1]):
        text = f'"{quote(named[1])}" {named[2]}'
    refusal = ImproperlyConfigured(
        "EMAIL_FROM must be one address, such as war@example.org or "
        f"Our club <war@example.org>; it is {text!r}."
    )
    try:
        sanitize_address(text, "utf-8")
    except (ValueError, AttributeError):
        raise refusal from None
    if not named and " " in text.partition("(")[0].strip():  # a name with no <address>
        raise refusal
    return text
