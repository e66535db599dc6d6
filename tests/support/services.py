"""Fixtures that give a test real servers and workers, all of which it may stop and restart."""

from contextlib import contextmanager

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connections

from campaign.celery import app
from tests.support.installation import Installation
from tests.support.servers import Postgres, Redis, Smtp


@pytest.fixture(scope="session")
def _postgres_server():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres(_postgres_server):
    yield _postgres_server
    if _postgres_server.process.poll() is not None:
        _postgres_server.start()


@pytest.fixture(scope="session")
def _migrated_template(_postgres_server, tmp_path_factory):
    name = _postgres_server.create_database()
    url = _postgres_server.url_of(name)
    Installation(tmp_path_factory.mktemp("template"), DATABASE_URL=url).run("migrate")
    return name


@pytest.fixture
def postgres_url(postgres, _migrated_template):
    """A new, migrated database."""
    return postgres.url_of(postgres.create_database(template=_migrated_template))


@contextmanager
def using_database(blocker, **database):
    """The ORM, on every thread, commits to another database."""
    usual_settings, usual = connections.settings["default"], connections["default"]
    connections.settings["default"] = usual_settings | database
    connections["default"] = connections.create_connection("default")
    ContentType.objects.clear_cache()
    with blocker.unblock():
        yield
        connections["default"].close()
    connections.settings["default"], connections["default"] = usual_settings, usual
    ContentType.objects.clear_cache()


@pytest.fixture
def postgres_db(postgres, postgres_url, django_db_blocker):
    """Use in place of `db`: a new PostgreSQL database."""
    with using_database(
        django_db_blocker,
        ENGINE="django.db.backends.postgresql",
        NAME=postgres_url.rpartition("/")[2],
        USER="postgres",
        HOST="127.0.0.1",
        PORT=postgres.port,
        OPTIONS={},
    ):
        yield postgres_url


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture
def smtp(settings):
    """The site's mail really goes to this server."""
    with Smtp() as server:
        settings.MAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def installation(tmp_path):
    """Voevoda with no settings, for running its commands."""
    with Installation(tmp_path / "site") as site:
        yield site


@pytest.fixture
def broker(redis, settings):
    """Tasks are no longer run at once: they are queued on a real Redis."""
    settings.CELERY_TASK_ALWAYS_EAGER = False
    settings.REDIS_URL = settings.CELERY_BROKER_URL = redis.url
    settings.CELERY_BROKER_TRANSPORT_OPTIONS = settings.REDIS_TRANSPORT_OPTIONS
    _forget_connections()
    yield redis
    _forget_connections()


def _forget_connections():
    app._pool = app.amqp._producer_pool = None


@pytest.fixture
def cluster(postgres_db, broker, tmp_path, settings):
    """An installation that shares this test's database and queue: `cluster.worker()`, `.beat()`."""
    shared = {"VOEVODA_DATA": str(settings.DATA_DIR), "SWEEP_SECONDS": "0.5"}
    folder = tmp_path / "cluster"
    with Installation(folder, DATABASE_URL=postgres_db, REDIS_URL=broker.url, **shared) as site:
        yield site


@pytest.fixture
def worker(cluster):
    return cluster.worker()
