"""The site in processes of its own, on this process's database."""

import os
from pathlib import Path

from tests.support.installation import Installation

SETTINGS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def installation() -> Installation:
    given = {name: os.environ[name] for name in SETTINGS if name in os.environ}
    return Installation(Path.cwd(), **given)
