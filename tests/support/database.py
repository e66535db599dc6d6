"""The tests' SQLite database: migrated once, and copied until a migration changes."""

import hashlib
import inspect
import os
import shutil
from pathlib import Path

import django
import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaign.core import fields
from tests.support.programs import ROOT

KEPT = ROOT / ".pytest_cache" / "migrated"


def schema_digest():
    """Changes with whatever decides the tables: Django, any app's migrations, our own fields."""
    migrations = MigrationLoader(None).disk_migrations
    digest = hashlib.sha256(repr([django.__version__, *sorted(migrations)]).encode())
    for source in [fields, *(type(migrations[name]) for name in sorted(migrations))]:
        digest.update(Path(inspect.getfile(source)).read_bytes())
    return digest.hexdigest()[:16]


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker, django_db_createdb):
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_setup")  # pytest-django's own
        return
    connection.close()
    database = connection.settings_dict["NAME"] = connection.settings_dict["TEST"]["NAME"]
    migrated = KEPT / f"{schema_digest()}.sqlite3"
    if migrated.exists() and not django_db_createdb:
        shutil.copyfile(migrated, database)
        return
    with django_db_blocker.unblock():
        call_command("migrate", verbosity=0, interactive=False)
        connection.close()
    KEPT.mkdir(parents=True, exist_ok=True)
    draft = migrated.with_suffix(f".{os.getpid()}")  # another worker may be doing the same
    shutil.copyfile(database, draft)
    draft.replace(migrated)
