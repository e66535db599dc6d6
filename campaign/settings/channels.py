"""Chat and push. Nothing is contacted until somebody connects a channel."""

import re

from django.core.exceptions import ImproperlyConfigured

from campaign.settings.environment import env, number

_ORIGIN = r"https?://[a-z0-9.-]+(:\d{1,5})?"


def _api(name: str, default: str) -> str:
    url = env.str(name, "").strip().rstrip("/") or default
    if not re.fullmatch(rf"{_ORIGIN}(/[\w.~/-]*)?", url, re.ASCII | re.IGNORECASE):
        raise ImproperlyConfigured(f"{name} must look like {default}.")
    return url


TELEGRAM_TOKEN = env.str("TELEGRAM_TOKEN", "").strip()
if TELEGRAM_TOKEN and not re.fullmatch(r"\d+:[\w-]+", TELEGRAM_TOKEN, re.ASCII):
    raise ImproperlyConfigured(
        "TELEGRAM_TOKEN must be as BotFather gave it: a number, a colon and the secret."
    )
TELEGRAM_API_URL = _api("TELEGRAM_API_URL", "https://api.telegram.org")
DISCORD_API_URL = _api("DISCORD_API_URL", "https://discord.com/api/v10")

PUSH_SERVICES = [each.strip().rstrip("/").lower() for each in env.list("PUSH_SERVICES", default=[])]
if not all(re.fullmatch(_ORIGIN, each) for each in PUSH_SERVICES):
    raise ImproperlyConfigured(
        "PUSH_SERVICES must list addresses like https://push.example.org, with no path."
    )

CHANNEL_TIMEOUT = number("CHANNEL_TIMEOUT", 10, least=0.001)
