"""The file's version, names and limits, and the way up from its older versions."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

FORMAT = 1

HEADER = "voevoda.json"
TABLE_MEMBER = re.compile(r"tables/([a-z_]+\.[a-z_]+)\.jsonl")
FILE_MEMBER = re.compile(r"files/[1-9][0-9]{0,5}")
# Stands for a key that is part of a URL. Each load makes new ones.
KEY_MARK = re.compile(r"<key:([0-9]{1,6})>")

MEGABYTE = 1024 * 1024
MOST_BYTES = 60 * MEGABYTE
MOST_UNPACKED_BYTES = 500 * MEGABYTE
MOST_ROW_BYTES = 16 * MEGABYTE
MOST_UPLOAD_BYTES = 25 * MEGABYTE
MOST_UPLOADS = 5_000
MOST_PIXELS = 50_000_000
MOST_ROWS = 500_000
MOST_NESTING = 40

Row = dict[str, Any]
# Rows are read from the file as they are asked for, so an upgrade should be lazy too.
Tables = Mapping[str, Iterable[Row]]

# UPGRADES[n] turns the tables of format n into those of format n + 1. Never remove one.
UPGRADES: dict[int, Callable[[Tables], Tables]] = {}


def upgrade(tables: Tables, version: int) -> Tables:
    for older in range(version, FORMAT):
        tables = UPGRADES[older](tables)
    return tables
