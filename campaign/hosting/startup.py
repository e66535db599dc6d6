"""What a web or worker process does once, when it starts."""

import gc
import logging
import time
from importlib import import_module
from threading import Thread

from django.conf import settings
from django.db import Error, connection

from campaign.core import outages

logger = logging.getLogger(__name__)

# At Python's own 700 a page's passing objects outlive several collections, and bring on full ones.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def freeze_code() -> None:
    """Import all code and exempt it from garbage collection. Otherwise scanning it takes longer
    than the rules of a large turn do."""
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def start_heartbeat() -> None:
    """Keep noting in the database that pages are served, so that an outage can be told."""
    Thread(target=_beat_for_ever, name="Serving", daemon=True).start()


def _beat_for_ever() -> None:
    while True:
        try:
            outages.note_serving()
        except Error as error:
            logger.warning("Could not note that the site is up: %s", error)
        finally:
            connection.close()
        time.sleep(outages.SERVING_NOTED_EVERY.total_seconds())
