"""SVG to PNG. resvg holds the GIL for seconds, so another process runs it, and the PNG is kept."""

import logging
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from threading import Lock

from django.core.cache import caches

logger = logging.getLogger(__name__)

PAINTER = Path(__file__).with_name("painter.py")
LONGEST_SECONDS = 60
# Anybody may ask for a picture, so one is painted at a time and the others do not wait long.
WAIT_SECONDS = 3
_painting = Lock()


def _key(drawing: str) -> str:
    """A drawing is its own key, so no roll-back or change of publicity leaves a stale picture."""
    return sha256(drawing.encode()).hexdigest()


def _kept(drawing: str) -> bytes | None:
    png: bytes | None = caches["pictures"].get(_key(drawing))
    return png


def png_of(drawing: str, wait: float = WAIT_SECONDS) -> bytes | None:
    """None if it cannot be painted just now."""
    if png := _kept(drawing):
        return png
    if not _painting.acquire(timeout=wait):
        return None
    try:
        return _kept(drawing) or _paint(drawing)
    except (subprocess.SubprocessError, OSError) as error:
        logger.error("Could not paint a map: %s %s", error, getattr(error, "stderr", ""))
        return None
    finally:
        _painting.release()


def _paint(drawing: str) -> bytes:
    png = subprocess.run(
        [sys.executable, "-P", PAINTER],
        input=drawing.encode(),
        capture_output=True,
        check=True,
        timeout=LONGEST_SECONDS,
    ).stdout
    caches["pictures"].set(_key(drawing), png)
    return png
