"""Everything is logged to standard error, where a service manager or container collects it."""

import logging

from django.core.exceptions import ImproperlyConfigured

from campaign.settings.environment import env

_level = env.str("LOG_LEVEL", "").upper() or "WARNING"
if _level not in logging.getLevelNamesMapping():
    raise ImproperlyConfigured("LOG_LEVEL must be DEBUG, INFO, WARNING, ERROR or CRITICAL.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": _level},
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},  # a 404 is an answer, not a fault
        # They would log whole addresses, and those hold tokens.
        "httpx": {"level": "WARNING"},
        "httpcore": {"level": "WARNING"},
        "waitress.queue": {"level": "ERROR"},
    },
}
