"""How many connections the embedded server can hold. Each is an open file."""

import sys

# A browser keeps up to six connections open, and a club night has dozens of phones.
MOST_CONNECTIONS = 500
# waitress uses select(), which fails on a file numbered above this.
WANTED_FILES = 1024
# For the database's files on each thread, uploads and logs.
SPARE_FILES = 100


def make_room_for_connections() -> int:
    """Raise the limit on open files, which is 256 on macOS. Gives the connections that fit."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (WANTED_FILES if each == resource.RLIM_INFINITY else each for each in limits)
    if soft < WANTED_FILES:
        soft = min(hard, WANTED_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, limits[1]))
    return min(MOST_CONNECTIONS, max(soft - SPARE_FILES, soft // 4))
