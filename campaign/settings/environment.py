"""Where this installation lives: its folders, its address and its time zone."""

import sys
import zoneinfo
from importlib.resources import files
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

from campaign.hosting import folders
from campaign.hosting.address import parse_site_url

env = environ.Env()

_LARGEST_NUMBER = 1_000_000
_SYSTEM_ZONES = Path("/usr/share/zoneinfo")


def number(name: str, default: float, *, least: float) -> float:
    refusal = ImproperlyConfigured(f"{name} must be a number from {least} to {_LARGEST_NUMBER}.")
    try:
        value = float(env.str(name, "") or default)
    except ValueError:
        raise refusal from None
    if not least <= value <= _LARGEST_NUMBER:
        raise refusal
    return value


def warn(text: str) -> None:
    """Point out a setting that is probably a mistake, but with which the site can run."""
    print(f"voevoda: {text}", file=sys.stderr)


def _time_zone() -> str:
    # Python would prefer the system's data, which is often older than the pinned package.
    zoneinfo.reset_tzpath([str(files("tzdata") / "zoneinfo"), *zoneinfo.TZPATH])
    zoneinfo.ZoneInfo.clear_cache()
    name = env.str("TIME_ZONE", "") or "UTC"
    try:
        zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"TIME_ZONE must be a name such as Europe/Moscow or UTC; it is {name!r}."
        ) from None
    if _SYSTEM_ZONES.exists() and not (_SYSTEM_ZONES / name).exists():  # Django insists on it
        raise ImproperlyConfigured(
            f"TIME_ZONE must be known to this system too, and {name} is not. Update its tzdata."
        )
    return name


DEBUG = env.bool("DEBUG", False)
if not DEBUG and env.str("DEBUG", "").lower() not in ("", "0", "false", "off", "no", "n"):
    warn("DEBUG should be true or false. It is taken as false.")

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = folders.open_data_folder()

address = parse_site_url(env.str("SITE_URL", "") or "http://127.0.0.1:8000")
SITE_URL = address.url
MAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
TIME_ZONE = _time_zone()
