"""Why the site cannot save, when its database or its disk is at fault and not the request."""

import errno
import sqlite3
from enum import Enum


class Obstacle(Enum):
    """Its value is what commands, health and the log say to the site's owner."""

    BUSY = "The database is locked by other work. Try again when that has finished."
    FULL = "The disk is full. Make room on it."
    READ_ONLY = "The disk is read-only, failing or full, or this user may not write to it."


_SQLITE = {
    sqlite3.SQLITE_BUSY: Obstacle.BUSY,
    sqlite3.SQLITE_FULL: Obstacle.FULL,
    sqlite3.SQLITE_READONLY: Obstacle.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Obstacle.READ_ONLY,
    sqlite3.SQLITE_IOERR: Obstacle.READ_ONLY,
}
_POSTGRES = {"55P03": Obstacle.BUSY, "53100": Obstacle.FULL, "25006": Obstacle.READ_ONLY}
_FILES = {
    errno.ENOSPC: Obstacle.FULL,
    errno.EDQUOT: Obstacle.FULL,
    errno.EROFS: Obstacle.READ_ONLY,
    errno.EACCES: Obstacle.READ_ONLY,
}


def obstacle_behind(error: BaseException | None) -> Obstacle | None:
    """Django and the sessions wrap the driver's error in their own, so the chain is followed."""
    if error is None:
        return None
    return (
        _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)  # without the extended part
        or _POSTGRES.get(getattr(error, "sqlstate", ""))
        or _FILES.get(getattr(error, "errno", 0))
        or obstacle_behind(error.__cause__ or error.__context__)
    )
