"""Copying a database out and back in, each in one transaction, while others are using it."""

import logging
import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from campaign.core.saving import obstacle_behind

logger = logging.getLogger(__name__)

BUSY_SECONDS = 30
DEADLOCK_ATTEMPTS = 3
# pg_dump 17 writes this for any server, and an older one refuses it.
NEWER_SETTING = b"SET transaction_timeout = 0;\n"
HEADER_BYTES = 4096


class Damaged(CommandError):
    """An SQLite file cannot be read."""


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def explain_damage(reason: str) -> str:
    return f"The database is damaged: {reason}. Replace it with `voevoda restore --discard FILE`."


class Sqlite:
    file_name = "database.sqlite3"

    def dump(self, target: Path) -> None:
        try:
            self._copy(connection.settings_dict["NAME"], target)
            self._check(target)  # pages are copied unread, damaged ones too
        except Damaged as error:
            raise CommandError(explain_damage(str(error))) from error

    def load(self, source: Path) -> None:
        live = Path(connection.settings_dict["NAME"])
        try:
            self._check(source)
        except Damaged as error:
            raise CommandError(f"The backup's database is damaged: {error}.") from error
        try:
            self._copy(source, live)
        except Damaged:
            self._set_aside(live)
            self._copy(source, live)

    def _copy(self, source: Path, target: Path) -> None:
        with self._opened(source) as reader, self._opened(target) as writer:
            reader.backup(writer)

    def _check(self, path: Path) -> None:
        with self._opened(path) as database:
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged("it fails SQLite's own check")

    def _set_aside(self, live: Path) -> None:
        """Move a damaged database away, since SQLite will not write over it."""
        connection.close()
        folder = Path(tempfile.mkdtemp(dir=live.parent, prefix="damaged-"))
        for name in (f"{live.name}-wal", f"{live.name}-shm", live.name):
            with suppress(FileNotFoundError):
                live.with_name(name).rename(folder / name)
        logger.warning("Moved the damaged database to %s. Restart the site if it runs.", folder)

    @contextmanager
    def _opened(self, path: Path) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(path, BUSY_SECONDS)) as database:
                yield database
        except sqlite3.Error as error:
            if is_damage(error):
                raise Damaged(str(error)) from error
            advice = f" {obstacle.value}" if (obstacle := obstacle_behind(error)) else ""
            raise CommandError(f"Cannot copy the database: {error}.{advice}") from error


class Postgres:
    file_name = "database.sql"

    def dump(self, target: Path) -> None:
        self._run("pg_dump", "--no-owner", "--no-privileges", f"--file={target}")

    def load(self, source: Path) -> None:
        with source.open("r+b") as script:
            header = script.read(HEADER_BYTES)
            script.seek(0)
            script.write(header.replace(NEWER_SETTING, b"\n" * len(NEWER_SETTING), 1))
        # Every table goes, since one that is newer than the backup would trip its migration.
        tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
        drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        self._run("psql", *options, *drop, f"--file={source}")

    def _run(self, program: str, *options: str) -> None:
        if not shutil.which(program):
            raise CommandError(f"{program} is not installed. It comes with PostgreSQL's client.")
        for _ in range(DEADLOCK_ATTEMPTS):  # dropping tables can cross with a turn being resolved
            result = subprocess.run(
                [program, "--no-password", *options],
                env=os.environ | self._environment(),
                capture_output=True,
                text=True,
            )
            if "deadlock" not in result.stderr:
                break
        if result.returncode:
            raise CommandError(f"{program} failed: {result.stderr.strip()}")

    def _environment(self) -> dict[str, str]:
        """Pass the password by the environment: a command line shows in the list of processes."""
        database = connection.settings_dict
        given = {"DATABASE": database["NAME"]}
        given |= {name: database[name] for name in ("HOST", "PORT", "USER", "PASSWORD")}
        given |= {name.upper(): value for name, value in database["OPTIONS"].items()}
        return {f"PG{name}": str(value) for name, value in given.items() if value}


def current_database() -> Sqlite | Postgres:
    return Sqlite() if connection.vendor == "sqlite" else Postgres()
