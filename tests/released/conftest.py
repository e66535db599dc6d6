import json
import lzma
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from django.db import transaction

from tests.support.installation import Installation
from tests.support.services import using_database

FORMATS = sorted(Path(__file__).parent.glob("format*"))


@cache
def record_in(folder):
    return json.loads(lzma.decompress((folder / "record.json.xz").read_bytes()))


def pytest_generate_tests(metafunc):
    if "name" in metafunc.fixturenames:
        cases = [(folder, name) for folder in FORMATS for name in record_in(folder)["campaigns"]]
        ids = [f"{folder.name}-{name}" for folder, name in cases]
        metafunc.parametrize(("folder", "name"), cases, ids=ids)


@pytest.fixture
def recorded(folder, name, time_machine):
    """What the release said of this campaign. The clock stands where it did then."""
    time_machine.move_to(record_in(folder)["made_at"], tick=False)
    return record_in(folder)["campaigns"][name]


@pytest.fixture(scope="session")
def _restored(tmp_path_factory):
    """Restores a backup once, by the owner's command, which also migrates it."""

    @cache
    def restore(backup, server=None):
        database = server and server.create_database()
        env = {"DATABASE_URL": server.url_of(database)} if server else {}
        with Installation(tmp_path_factory.mktemp("released"), **env) as site:
            site.run("restore", backup)
        return site.data, database

    return restore


@pytest.fixture
def _open_site(settings, tmp_path, django_db_blocker):
    @contextmanager
    def open_site(data, **database):
        settings.MEDIA_ROOT = shutil.copytree(data / "uploads", tmp_path / "uploads")
        with using_database(django_db_blocker, **database), transaction.atomic():
            yield
            transaction.set_rollback(True)

    return open_site


@pytest.fixture
def sqlite_site(folder, _restored, _open_site):
    data, _ = _restored(folder / "sqlite.zip")
    name = str(data / "voevoda.sqlite3")
    with _open_site(data, ENGINE="django.db.backends.sqlite3", NAME=name, OPTIONS={}):
        yield


@pytest.fixture
def postgres_site(folder, postgres, _restored, _open_site):
    data, name = _restored(folder / "postgresql.zip", postgres)
    address = {"USER": "postgres", "HOST": "127.0.0.1", "PORT": postgres.port}
    with _open_site(data, ENGINE="django.db.backends.postgresql", NAME=name, OPTIONS={}, **address):
        yield
