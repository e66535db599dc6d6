"""The database, cache, task queue and mail: embedded, unless an address is given."""

import ssl
from typing import Any

from campaign.hosting import servers
from campaign.hosting.folders import DATABASE_FILE
from campaign.settings.environment import DATA_DIR, DEBUG, MAIL_ENABLED, address, env, number, warn

# Without WAL, immediate transactions and a timeout, concurrent writers fail instead of queueing.
_SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
    "init_command": "PRAGMA journal_mode=WAL",
}
_DATABASE_OPTIONS: dict[str, dict[str, Any]] = {
    servers.SQLITE: _SQLITE_OPTIONS,
    servers.POSTGRES: {"connect_timeout": 5},
}


def _database() -> dict[str, Any]:
    given: dict[str, Any] = {"ENGINE": servers.SQLITE, "NAME": str(DATA_DIR / DATABASE_FILE)}
    if url := env.str("DATABASE_URL", ""):
        given = servers.database(url)
    options = _DATABASE_OPTIONS[given["ENGINE"]] | given.get("OPTIONS", {})
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **given, "OPTIONS": options}


def _mail() -> dict[str, Any]:
    if not MAIL_ENABLED:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    return servers.mail(env.str("EMAIL_URL"))


def _sender() -> str:
    given = env.str("EMAIL_FROM", "").strip()
    if not (given and MAIL_ENABLED):
        return f"Voevoda <voevoda@{address.host}>"
    sender = servers.sender(given)
    if "@" not in sender:
        warn("EMAIL_FROM should be a whole address, such as war@example.org.")
    return sender


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
if REDIS_URL:
    servers.check_redis(REDIS_URL)
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}

CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "campaign.hosting.cache.ResilientRedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "voevoda",
        "OPTIONS": REDIS_TIMEOUTS,
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
    # The gazette's maps as PNG, about a megabyte each.
    "pictures": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "pictures",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 30},
    },
    # For {% cache %}. In the process's own memory, so that a new release starts with none.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.dummy.DummyCache"
        if DEBUG
        else "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "template_fragments",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    },
}

SWEEP_SECONDS = number("SWEEP_SECONDS", 3.0, least=0.001)
if SWEEP_SECONDS >= 600:
    warn("SWEEP_SECONDS should be well under 600, or each pause counts as an outage.")

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if REDIS_URL.startswith("rediss://"):  # Celery would otherwise accept any certificate
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
# A page never waits for a dead broker: the sweep finds whatever could not be queued.
REDIS_TRANSPORT_OPTIONS = {"max_retries": 0, **REDIS_TIMEOUTS}
CELERY_BROKER_TRANSPORT_OPTIONS = (
    REDIS_TRANSPORT_OPTIONS if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_TASK_PUBLISH_RETRY = False
# A worker, though, waits for it for as long as it takes.
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "campaign.hosting.beat:SteadyScheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "core.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
}

globals().update(_mail())
EMAIL_TIMEOUT = number("EMAIL_TIMEOUT", 15, least=0.001 if MAIL_ENABLED else 0)
DEFAULT_FROM_EMAIL = SERVER_EMAIL = _sender()
