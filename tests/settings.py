import os
import tempfile

os.environ.setdefault("VOEVODA_DATA", tempfile.mkdtemp(prefix="voevoda-tests-"))

from campaign.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
