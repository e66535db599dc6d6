"""The product's settings, on a throwaway data folder. DATABASE_URL may name a PostgreSQL server."""

import atexit
import gc
import os
import shutil
import tempfile

# By default the collector wakes after every 700 objects, and walks all of Django again and again.
gc.set_threshold(100_000)

_folder = os.environ["VOEVODA_DATA"] = tempfile.mkdtemp(prefix="voevoda-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("REDIS_URL", "EMAIL_URL", "SITE_URL", "STATIC_ROOT", "SECRET_KEY", "TIME_ZONE"):
    os.environ.pop(_name, None)

from campaign.hosting.catalogues.compiling import compile_stale
from campaign.settings import *
from campaign.settings import DATA_DIR, DATABASES, STORAGES

compile_stale()

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that each of the live server's threads has a connection of its own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
# A connection kept by a finished thread would stop PostgreSQL from dropping the test database.
DATABASES["default"]["CONN_MAX_AGE"] = 0

# No test can reach a real service: only the stand-ins' fixtures give these an address.
TELEGRAM_TOKEN = TELEGRAM_API_URL = DISCORD_API_URL = ""
PUSH_SERVICES = []

CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_AUTOREFRESH = True  # looks a file up when asked, instead of listing all for each client
