"""Where this installation lives: its folders and its address."""

from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

from campaign.hosting import folders
from campaign.hosting.address import parse_site_url

env = environ.Env()


def number(name: str, default: float) -> float:
    try:
        return float(env.str(name, "") or default)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a number.") from None


DEBUG = env.bool("DEBUG", False)

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = folders.open_data_folder()

address = parse_site_url(env.str("SITE_URL", "") or "http://127.0.0.1:8000")
SITE_URL = address.url
MAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
